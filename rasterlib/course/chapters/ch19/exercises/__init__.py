"""The exercises of chapter 19, one in each file."""
