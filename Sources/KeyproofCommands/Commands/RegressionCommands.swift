extension Command {
  static let regression: [Command] = [.generateTests, .export]
}
