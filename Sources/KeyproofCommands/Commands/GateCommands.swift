extension Command {
  static let gate: [Command] = []
}
