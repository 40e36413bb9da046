"""The stages as a language model does them."""
