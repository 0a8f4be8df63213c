extension Command {
  static let fuzzing: [Command] = []
}
