"""The exercises of chapter 07, one in each file."""
