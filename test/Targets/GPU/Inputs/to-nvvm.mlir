!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %done = transform.apply_registered_pass "gpu-lower-to-nvvm-pipeline"
        with options = {"cubin-format" = "isa", "cubin-chip" = "sm_80", "cubin-features" = "+ptx78"} to %root : (!op) -> !op
    transform.yield
  }
}
