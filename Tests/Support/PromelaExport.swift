extension Folder {
  /// Exports the folder's keyproof.yaml to `models`.
  @discardableResult
  package func exportPromela(_ options: String...) -> CommandRun {
    CommandRun(
      ["export", self["keyproof.yaml"], "--format=promela", "--output", self["models"]] + options)
  }
}
