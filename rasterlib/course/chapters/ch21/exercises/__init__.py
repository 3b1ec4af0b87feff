"""The exercises of chapter 21, one in each file."""
