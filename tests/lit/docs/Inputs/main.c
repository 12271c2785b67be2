#include "model.h"

int main(void) {
  model_state *state;
  if (model_open("model.weights", &state)) return 1;
  model_close(state);
}
