"""The common subset of QiChat, the language of ALDialog's topics."""
