"""Search graphs and the Viterbi search over them."""
