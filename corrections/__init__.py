"""What is true: facts, documents, research and verified corrections."""
