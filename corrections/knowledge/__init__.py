"""The verified facts: how they change, and how they are found."""
