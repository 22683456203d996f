#include <stdlib.h>

void test(long argument);

int main(int argc, char **argv) {
  test(atol(argv[1]));
  return 0;
}
