"""The exercises of chapter 13, one in each file."""
