"""The exercises of chapter 15, one in each file."""
