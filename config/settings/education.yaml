# No emotion is inferred: the expression model is never loaded. A config file cannot undo this.
perception:
  expressions: false
