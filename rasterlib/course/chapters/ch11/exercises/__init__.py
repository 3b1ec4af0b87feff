"""The exercises of chapter 11, one in each file."""
