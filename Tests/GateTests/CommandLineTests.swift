import Foundation
import KeyproofArguments
import KeyproofCommands
import Synchronization
import Testing

@Test func theStarterHoldsAndIsNeverWrittenOverAFile() throws {
  let folder = try Folder()
  let path = folder.path + "/keyproof.yaml"
  #expect(keyproof(["init", path]).code == .success)
  #expect(keyproof(["verify", path, "--engine", "explorer"]).code == .success)
  #expect(try Schema().accepts(String(contentsOfFile: path, encoding: .utf8)))
  let mine = try folder.file("mine", named: "mine.yaml")
  #expect(keyproof(["init", mine]).code == .badInput)
  #expect(try String(contentsOfFile: mine, encoding: .utf8) == "mine")
}

@Test func everyCommandHasHelpWithExamplesAndIsInTheManual() throws {
  let manual = try String(contentsOfFile: projectRoot + "/docs/commands.md", encoding: .utf8)
  for command in Program.commands where command.words != ["scan"] {
    let run = keyproof(command.words + ["--help"])
    #expect(run.code == .success && run.output.contains("EXAMPLES:\n"), "\(command.words)")
    #expect(manual.contains("`\(command.words[0])"), "\(command.words)")
  }
  #expect(keyproof(["--version"]).output == "keyproof \(Program.version)\n")
}

@Test(arguments: [
  ("su", "suggest"), ("verify a.yaml --cou", "--counterexamples"), ("diff --format s", "sarif"),
  ("matrix --format s", ""), ("completions z", "zsh"), ("verify ", ""),
])
func bashCompletes(line: String, expected: String) throws {
  let words = line.components(separatedBy: " ").map { "'\($0)'" }
  let bash = Process()
  let pipe = Pipe()
  bash.executableURL = URL(fileURLWithPath: "/bin/bash")
  bash.arguments = [
    "-c",
    keyproof(["completions", "bash"]).output
      + "COMP_WORDS=(keyproof \(words.joined(separator: " "))); COMP_CWORD=\(words.count)\n"
      + #"_keyproof; printf '<%s>' "${COMPREPLY[*]}""#,
  ]
  bash.standardOutput = pipe
  try bash.run()
  let printed = pipe.fileHandleForReading.readDataToEndOfFile()
  #expect(String(decoding: printed, as: UTF8.self) == "<\(expected)>")
}

@Test func progressShowsOnlyOnALongRunAndMakesRoomForOutput() {
  let state = Mutex((seconds: 0, written: [String]()))
  let meter = ProgressMeter(
    isTerminal: true, elapsed: { .seconds(state.withLock { $0.seconds }) },
    write: { text in state.withLock { $0.written.append(text) } })
  meter.update(done: 1, total: 9)
  meter.clear()
  state.withLock { $0.seconds = 2 }
  meter.update(done: 2, total: 9)
  meter.tick()
  meter.clear()
  #expect(
    state.withLock { $0.written.map { $0.trimmingCharacters(in: .whitespacesAndNewlines) } }
      == ["keyproof: 2 of 9 jobs done, 2 s", ""])
}

@Test func importPrintsAPolicyWithoutTheSecrets() throws {
  let folder = try Folder()
  let dump = try folder.file(
    """
    [{"item_class": "kSecClassGenericPassword", "account": "token", "data": "hunter2",
      "accessible_attribute": "kSecAttrAccessibleAfterFirstUnlock", "access_control": ""}]
    """, named: "dump.json")
  let run = keyproof(["import", dump])
  #expect(run.code == .success && run.output.contains("accessible: afterFirstUnlock"))
  #expect(run.errors.hasPrefix("warning: ") && !(run.output + run.errors).contains("hunter2"))
  #expect(keyproof(["import", folder.path + "/none"]).code == .badInput)
}
