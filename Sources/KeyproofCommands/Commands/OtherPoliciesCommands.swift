extension Command {
  static let otherPolicies: [Command] = []
}
