"""The exercises of chapter 22, one in each file."""
