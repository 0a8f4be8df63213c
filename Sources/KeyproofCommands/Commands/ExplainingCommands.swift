extension Command {
  static let explaining: [Command] = []
}
