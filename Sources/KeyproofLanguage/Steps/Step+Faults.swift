import KeyproofCore

extension Step {
  /// Why the call does not fit the kind of its item; nil if it does.
  package func misfit(among items: [Item], _ names: Names) -> String? {
    guard let item: ItemIndex else { return nil }
    let kind: ItemKind? = items.indices.contains(item) ? items[item].settings.kind : nil
    let subject: String = "\(names.items[item].cited) is \(kind?.withArticle ?? "in the keychain")"
    if [.open, .close, nil].contains(itemCall) && kind?.api != .files {
      return "'\(verb)' is only for a file, and \(subject)"
    }
    if itemCall == .sign && kind?.isAppData == true && kind?.isCryptographicKey == false {
      return "'sign' is only for a key, and \(subject)"
    }
    guard kind?.isAppData == true,
      let key: OptionKey = options?.givenKeys.first(where: { $0 != .app })
    else { return nil }
    return "the option '\(key.rawValue)' means nothing here: \(subject), which takes only 'app'"
  }
}

extension [ScriptedStep] {
  /// The first step that cannot stand in a claim, which starts from any state and so cannot count
  /// on earlier steps.
  package var faultInClaim: (position: Int, reason: String)? {
    var (backups, phones): (Int, Int) = (0, 0)
    for (index, scripted) in enumerated() {
      var fault: String?
      let step: Step = scripted.step
      if let number: Int = step.backupNumber, number > backups {
        fault = "'backup=\(number)' counts the backups of these steps, which have made \(backups)"
      } else if let number: Int = step.oldPhoneNumber, number > phones {
        fault = "'old=\(number)' counts the phones that these steps leave behind, so far \(phones)"
      } else if scripted.expected?.isMaybe == true {
        fault = "'maybe' is only for the steps of a scenario"
      } else if index == TextLimits.chainedSteps {
        fault = "a promise may have at most \(TextLimits.chainedSteps) steps"
      }
      backups += step.makesBackup ? 1 : 0
      phones += step.leavesPhoneBehind ? 1 : 0
      if let fault: String { return (index, fault) }
    }
    return nil
  }
}
