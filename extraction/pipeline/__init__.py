"""The stages. They take typed objects and an explicit setup, and save nothing."""
