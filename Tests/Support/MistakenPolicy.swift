/// Breaks its one promise, by `add token`, `lock` and `read token`.
package let mistakenPolicy = """
  items:
    token:
      accessible: whenUnlocked
      expect: {readable: background and afterFirstUnlock}

  """
