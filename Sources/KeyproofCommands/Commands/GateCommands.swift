extension Command {
  static let gate: [Command] = [
    .suggest, .diff, .matrix, .starter, .scan, .importDump, .completions,
  ]
}
