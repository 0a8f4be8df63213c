extension Rule {
  /// A rule of a model in another module.
  package init(id: String, _ sentence: String, _ grade: Grade, source: String) {
    self.init(id, sentence, grade, source: source)
  }

  /// The same, for a rule that holds only under a named assumption.
  package init(id: String, assumes sentence: String) {
    self.init(id, assumes: sentence)
  }
}
