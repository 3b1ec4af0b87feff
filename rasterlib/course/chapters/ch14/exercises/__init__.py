"""The exercises of chapter 14, one in each file."""
