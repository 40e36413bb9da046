"""The model-labelled examples that give a new installation its first taste."""
