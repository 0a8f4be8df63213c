extension Command {
  static let regression: [Command] = []
}
