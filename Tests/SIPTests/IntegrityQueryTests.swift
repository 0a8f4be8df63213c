import Foundation
import TestSupport
import Testing

struct IntegrityQueryTests {
  @Test(arguments: [
    "write /System/Library/x no", "write /usr/bin/ls --as user no",
    "write /sbin --as installer yes",
    "write /bin/ls --disabled yes", "write /bin/ls --disabled --as user no",
    "write /usr/local/bin/x yes",
    "write /usr/localx no", "write /usr/local/../bin/ls no", "write //./SYSTEM//x/ no",
    "write /../../usr no",
    "write /Systems yes", "write ~/Library/x --as user yes", "write ~/../../bin/ls no",
    "write /Applications/Mine.app yes", "write /Applications/Safari.app/Contents no",
    "write /var/db/x depends",
    "write /private/var/x --assume var-is-protected=true no", "write /dev/rdisk0s2 depends",
    "write /usr/share/snmp --assume release-protects-path=false yes",
    "write /System/Library/Extensions/A.kext --assume kext-came-with-system=true no",
    "load-kext /System/Library/Extensions/A.kext --signed yes", "write /etc --as installer yes",
    "write /dev/disk0 --disabled yes", "mount / no", "mount /usr/local yes",
    "mount /System --disabled yes",
    "attach /bin/ls no", "attach /bin/ls --as installer --via task-port no",
    "attach /bin/ls --disabled yes",
    "attach /usr/local/bin/x --as user yes", "attach /usr/local/bin/x --entitled --via dyld no",
    "load-kext /Library/Extensions/A.kext depends",
    "load-kext /Library/Extensions/A.kext --signed yes",
    "load-kext /Library/Extensions/A.kext --unsigned no",
    "load-kext /tmp/A.kext --unsigned --disabled yes",
    "load-kext /tmp/A.kext --signed depends",
    "load-kext /Library/Extensions/A.kext --signed --as user no",
  ])
  func answers(line: String) {
    let words = line.split(separator: " ").map(String.init)
    let run = CommandRun(["sip", "query"] + words.dropLast())
    #expect(run.answer == words.last && run.code == .success, "\(run.output)\(run.errors)")
  }

  @Test(arguments: [
    ("write", "/usr/libexec/cups/filter/x", "yes"), ("write", "/usr/libexec/cupsd", "no"),
    ("write", "/usr/share/man/man1/x.1", "yes"), ("write", "/usr/share", "no"),
    ("write", "/System/Library/Caches/x", "yes"), ("write", "/System/Library/Speech/x", "yes"),
    ("write", "/System/Library/User Template/x", "yes"),
    ("write", "/Library/Preferences/SystemConfiguration/com.apple.Boot.plist", "no"),
    ("write", "/Applications/Utilities/Feedback Assistant.app", "no"),
    ("write", "/private/var/db/dyld/x", "no"), ("write", "/var/db/dyld/x", "no"),
    ("write", "/var/folders/x", "yes"),
    ("write", "/etc", "no"), ("write", "/TMP", "no"), ("write", "/var", "no"),
    ("write", "/usr/../tmp", "no"), ("write", "/etc/hosts", "yes"), ("write", "/tmp/", "yes"),
    ("write", "/tmp/x/..", "yes"), ("write", "/private/etc", "yes"),
    ("write", "/tmp/../usr", "yes"), ("write", "/tmp/../../usr", "no"),
    ("write", "/System/Library/Extensions", "yes"),
    ("write", "/System/Library/Extensions/A.kext", "depends"),
    ("write", "/usr/share/snmp", "depends"), ("write", "/Applications/iTunes.app", "depends"),
    ("write", "/Library/Application Support/com.apple.TCC/TCC.db", "depends"),
    ("attach", "/usr/libexec/cups/filter/x", "yes"),
    ("mount", "/usr/share/man", "yes"), ("mount", "/usr/share", "no"), ("mount", "/tmp", "yes"),
    ("mount", "/var", "no"), ("mount", "/Library", "no"), ("mount", "/Library/Fonts", "yes"),
    ("mount", "/System/Library/Extensions", "no"), ("mount", "/System/Library/Caches", "depends"),
  ])
  func followsTheSystemsOwnList(deed: String, path: String, answer: String) {
    let run = CommandRun(["sip", "query", deed, path])
    #expect(run.answer == answer && run.code == .success, "\(run.output)\(run.errors)")
  }

  @Test(arguments: ["/usr/share/man", "/etc"])
  func aCopyOfTheListIsOnlyAFieldReport(path: String) {
    let output = CommandRun(["sip", "query", "write", path]).output
    #expect(output.contains("the entry \(path).") && !output.contains("[sip-paths"))
    #expect(output.contains("[sip-listed-paths, field-report]"))
  }

  @Test func namesTheEntryAndTheRule() {
    let output = CommandRun(["sip", "query", "write", "/usr/local/../lib/x"]).output
    #expect(output.hasPrefix("no: writing /usr/lib/x as root is refused.\n"))
    #expect(
      output.contains("Refused by the entry /usr.") && output.contains("[sip-files, apple-doc]"))
  }

  @Test(arguments: [
    (["write", "usr/bin"], "not an absolute path"), (["write", ""], "not an absolute path"),
    (["write"], "missing argument"),
    (["write", "/" + String(repeating: "a", count: 2_000)], "shorter than"),
    (["write", "/a", "--as", "rot"], "did you mean 'root'"),
    (["wirte", "/a"], "did you mean 'write'"),
    (["load-kext", "/a", "--signed", "--unsigned"], "not both"),
  ])
  func refusesBadInput(words: [String], cause: String) {
    let run = CommandRun(["sip", "query"] + words)
    #expect(
      run.code == .badInput && run.output.isEmpty && run.errors.contains(cause), "\(run.errors)")
  }
}
