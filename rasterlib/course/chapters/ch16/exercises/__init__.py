"""The exercises of chapter 16, one in each file."""
