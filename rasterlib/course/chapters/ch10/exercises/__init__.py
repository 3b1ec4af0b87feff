"""The exercises of chapter 10, one in each file."""
