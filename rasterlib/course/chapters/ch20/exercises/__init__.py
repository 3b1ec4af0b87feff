"""The exercises of chapter 20, one in each file."""
