// Runs each program of a batch on each input, and prints a line of digests for
// it. The fuzzer defines ALIGNMENT, CELLS, RUNS, BUFFERS and INPUTS.
// Lint with: -DALIGNMENT=4 -DCELLS=1 -DRUNS=1 -DBUFFERS=a -DINPUTS={0}

#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>

_Alignas(ALIGNMENT) uint32_t a[CELLS], b[CELLS], flags[CELLS], sizes[CELLS],
    slots[CELLS], scalars[CELLS];
static uint32_t *const buffers[] = {BUFFERS};
enum { COUNT = sizeof buffers / sizeof *buffers };
static const uint32_t inputs[RUNS][COUNT * CELLS] = {INPUTS};

// Ends with a null.
extern uint32_t (*const programs[])(void);
// Null unless they check their facts.
extern void (*const setReportHandler)(void (*)(const char *));
extern void (*const resetChecks)(void);

struct Unranked {
  int64_t rank;
  struct {
    char *allocated, *aligned;
    int64_t offset, sizesThenStrides[];
  } *ranked;
};

// What a memref.copy between strided views is lowered to.
void memrefCopy(int64_t width, struct Unranked *from, struct Unranked *to) {
  int64_t rank = from->rank, count = 1;
  const int64_t *shape = from->ranked->sizesThenStrides;
  for (int dim = 0; dim < rank; dim++)
    count *= shape[dim];
  for (int64_t i = 0; i < count; i++) {
    int64_t source = from->ranked->offset, target = to->ranked->offset;
    for (int64_t dim = rank - 1, rest = i; dim >= 0; rest /= shape[dim--]) {
      source += rest % shape[dim] * shape[rank + dim];
      target += rest % shape[dim] * to->ranked->sizesThenStrides[rank + dim];
    }
    memmove(to->ranked->aligned + target * width,
            from->ranked->aligned + source * width, width);
  }
}

static sigjmp_buf recovery;
static void recover(int number) { siglongjmp(recovery, number); }

// In place of a digest, prints `false:KEY`.
static void printReport(const char *report) {
  const char *verdict = strstr(report, ": false: ");
  const char *key = verdict ? verdict + strlen(": false: ") : report;
  printf("false:%.*s", (int)strcspn(key, ":\n"), key);
  recover(-1);
}

static void run(uint32_t (*program)(void), const uint32_t *input) {
  for (int i = 0; i < COUNT; i++)
    memcpy(buffers[i], input + i * CELLS, sizeof a);
  int number = sigsetjmp(recovery, 1);
  if (number) {
    if (number > 0)
      printf("signal-%d", number);
    if (resetChecks)
      resetChecks();
    return;
  }
  setitimer(ITIMER_VIRTUAL,
            &(struct itimerval){.it_value = {resetChecks ? 5 : 0, 200000}}, 0);
  uint64_t digest = program();
  for (int i = 0; i < 2 * CELLS; i++)
    digest = digest * 1099511628211u + buffers[i / CELLS][i % CELLS];
  printf("%llx", (unsigned long long)digest);
}

int main(void) {
  const int signals[] = {SIGSEGV, SIGBUS,  SIGILL,   SIGTRAP,
                         SIGFPE,  SIGABRT, SIGVTALRM};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
    signal(signals[i], recover);
  if (setReportHandler)
    setReportHandler(printReport);
  for (int i = 0; programs[i]; i++) {
    for (int input = 0; input < RUNS; input++) {
      run(programs[i], inputs[input]);
      putchar(input + 1 < RUNS ? ' ' : '\n');
    }
  }
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, 0);
  return 0;
}
