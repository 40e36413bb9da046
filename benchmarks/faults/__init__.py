"""The parts of the fault drill. `benchmarks.drill` runs them."""
