"""The exercises of chapter 00, one in each file."""
