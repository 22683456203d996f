//===- Graph.cpp - A function's control flow, for Graphviz ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conventions.h"
#include "Counts.h"
#include "Labels.h"
#include "Loops.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Profile/Views.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/Analysis/HeatUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

/// How many ops a node lists before its last.
static constexpr size_t kMaxListedOps = 5;

/// `text` for use inside a quoted label, where Graphviz also reads entities.
static std::string escape(StringRef text) {
  std::string result;
  for (char c : text) {
    if (c == '"' || c == '\\')
      result += '\\';
    result += c;
    if (c == '&')
      result += "amp;";
  }
  return result;
}

static std::string describeOp(Operation *op) {
  std::string text = op->getName().getStringRef().str();
  if (auto call = dyn_cast<CallOpInterface>(op))
    if (auto callee = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
      text += " @" + callee.getLeafReference().str();
  return makePrintable(text);
}

static std::string describeArm(const Choice &choice, unsigned index) {
  if (!choice.cases)
    return index == 0 ? "then" : "else";
  return index == 0
             ? "default"
             : "case " + llvm::toString((*choice.cases)[index - 1], 10, true);
}

namespace {
/// Nodes are runs of ops, each ending where control can part.
class FlowGraph {
public:
  explicit FlowGraph(FunctionOpInterface function) : counts(function) {
    addRegion(function.getFunctionBody());
  }

  void print(StringRef name, raw_ostream &os) const {
    uint64_t hottest = 0;
    for (const Node &node : nodes)
      hottest = std::max(hottest, node.count.value_or(0));
    // On a scale of logarithms, or all but the innermost loop would look cold.
    auto getHeat = [&](OptionalCount count) {
      return hottest == 0 ? 0
                          : std::log1p(count.value_or(0)) / std::log1p(hottest);
    };
    auto getColor = [&](OptionalCount count) {
      return count.value_or(0) == 0 ? "#b0b0b0"
                                    : llvm::getHeatColor(getHeat(count));
    };
    auto show = [](OptionalCount count) {
      return count ? std::to_string(*count) : "?";
    };

    os << "digraph profile {\n  label=\"@" << escape(makePrintable(name))
       << "\";\n  node [shape=box, style=filled, fontname=monospace];\n";
    for (auto [id, node] : llvm::enumerate(nodes)) {
      os << "  n" << id << " [label=\"count " << show(node.count) << "\\l";
      for (const std::string &line : getLines(node))
        os << escape(line) << "\\l";
      os << "\", fillcolor=\"" << getColor(node.count) << "80\"];\n";
    }
    for (const Edge &edge : edges)
      os << llvm::formatv(
          "  n{0} -> n{1} [label=\"{2}{3}\", color=\"{4}\", "
          "penwidth={5:F1}{6}];\n",
          edge.from, edge.to, edge.name.empty() ? "" : edge.name + ": ",
          show(edge.count), getColor(edge.count), 1 + 3 * getHeat(edge.count),
          edge.count == 0 ? ", style=dashed" : "");
    os << "}\n";
  }

private:
  struct Node {
    OptionalCount count;
    SmallVector<Operation *> ops;
  };
  struct Edge {
    size_t from, to;
    OptionalCount count;
    std::string name;
  };
  /// Where control enters a region, and where it leaves.
  struct Ends {
    size_t entry;
    SmallVector<size_t, 1> exits;
  };

  static SmallVector<std::string> getLines(const Node &node) {
    if (node.ops.empty())
      return {};
    SmallVector<std::string> lines = {
        describeSource(node.ops.front()->getLoc())};
    ArrayRef<Operation *> leading = ArrayRef(node.ops).drop_back();
    for (Operation *op : leading.take_front(kMaxListedOps))
      lines.push_back(describeOp(op));
    if (leading.size() > kMaxListedOps)
      lines.push_back("... " + std::to_string(leading.size() - kMaxListedOps) +
                      " more");
    lines.push_back(describeOp(node.ops.back()));
    return lines;
  }

  size_t addNode(OptionalCount count) {
    nodes.push_back({count, {}});
    return nodes.size() - 1;
  }

  void leave(const Ends &ends, size_t to, StringRef name = "") {
    for (size_t exit : ends.exits)
      edges.push_back({exit, to, nodes[exit].count, name.str()});
  }

  Ends addRegion(Region &region) {
    DenseMap<Block *, size_t> starts;
    for (Block &block : region)
      starts[&block] = addNode(counts.get(&block));
    Ends ends = {starts[&region.front()], {}};
    for (Block &block : region) {
      size_t node = starts[&block];
      for (Operation &op : block) {
        nodes[node].ops.push_back(&op);
        if (llvm::any_of(op.getRegions(),
                         [](Region &nested) { return !nested.empty(); }))
          node = addRegionOp(&op, node);
      }
      if (block.getNumSuccessors() == 0) {
        ends.exits.push_back(node);
        continue;
      }
      auto choiceOp = dyn_cast<ChoiceOpInterface>(block.back());
      Choice choice = choiceOp ? choiceOp.getChoice() : Choice();
      for (auto [index, successor] : llvm::enumerate(block.getSuccessors()))
        edges.push_back({node, starts[successor],
                         counts.getEdge(&block.back(), index),
                         choiceOp ? describeArm(choice, index) : ""});
    }
    return ends;
  }

  /// Draws the regions of `op`, which ends node `from`. Returns the node after
  /// it.
  size_t addRegionOp(Operation *op, size_t from) {
    OptionalCount executions = nodes[from].count;
    size_t next = addNode(executions);
    if (auto choiceOp = dyn_cast<ChoiceOpInterface>(op)) {
      addArms(op, choiceOp.getChoice(), from, next);
      return next;
    }

    SmallVector<Ends> parts;
    for (Region &region : op->getRegions())
      if (!region.empty())
        parts.push_back(addRegion(region));
    if (!isUnwrappedLoop(op)) {
      for (const Ends &part : parts) {
        edges.push_back({from, part.entry, nodes[part.entry].count, ""});
        leave(part, next);
      }
      return next;
    }

    // A counted loop has no region for its test, so it gets a node of its own.
    OptionalCount iterations = counts.getIterations(op);
    if (parts.size() == 1) {
      size_t test = addNode(
          iterations && executions
              ? OptionalCount(llvm::SaturatingAdd(*iterations, *executions))
              : std::nullopt);
      nodes[test].ops.push_back(op);
      parts.insert(parts.begin(), {test, {test}});
    }
    edges.push_back({from, parts.front().entry, executions, "enter"});
    for (size_t test : parts.front().exits) {
      edges.push_back({test, parts.back().entry, iterations, "iterate"});
      edges.push_back({test, next, executions, "exit"});
    }
    leave(parts.back(), parts.front().entry);
    return next;
  }

  void addArms(Operation *op, const Choice &choice, size_t from, size_t next) {
    ArrayRef<uint64_t> weights = getMeasuredWeights(op);
    for (auto [index, region] : llvm::enumerate(choice.regions)) {
      OptionalCount count = index < weights.size()   ? weights[index]
                            : nodes[from].count == 0 ? OptionalCount(0)
                                                     : std::nullopt;
      Ends arm = region->empty() ? Ends{next, {}} : addRegion(*region);
      edges.push_back({from, arm.entry, count, describeArm(choice, index)});
      leave(arm, next);
    }
  }

  BlockCounts counts;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};
} // namespace

LogicalResult md::printProfileGraph(ModuleOp module, StringRef name,
                                    raw_ostream &os) {
  FunctionOpInterface chosen;
  OptionalCount most;
  for (FunctionOpInterface function : getProfiledFunctions(module)) {
    if (!name.empty() && function.getName() != name)
      continue;
    OptionalCount heat;
    if (getProf(function).getEntryCount())
      heat = BlockCounts(function).getOpsRun();
    if (!chosen || heat > most)
      std::tie(chosen, most) = std::pair(function, heat);
  }
  if (!chosen && !name.empty())
    return emitError(module.getLoc())
           << "the module defines no function @" << makePrintable(name);
  if (!most)
    return emitError(module.getLoc())
           << (name.empty() ? "no function has"
                            : "@" + makePrintable(name) + " has no")
           << " counts; apply a profile first";
  FlowGraph(chosen).print(chosen.getName(), os);
  return success();
}
