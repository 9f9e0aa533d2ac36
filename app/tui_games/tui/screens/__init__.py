"""The screens and dialogs that both games use."""
