import Foundation
import TestSupport
import Testing

/// Runs the GitHub Action's script on checkouts like those that GitHub makes.
struct ActionTests {
  private let folder: TemporaryFolder

  /// `main` has the example app with its bug. Each other branch is a pull request, with a trial merge.
  init() throws {
    folder = try TemporaryFolder()
    for (name, text) in try repository.texts(below: "specs/examples/chat-app") {
      try folder.write(text, to: "origin/my app/\(name)")
    }
    let made = try run(
      """
      cd origin; git init -q; git checkout -qb main; git add -A; git commit -qm app; git tag start
      git config uploadpack.allowAnySHA1InWant true
      git checkout -qb harmless main; echo '// A comment.' >> 'my app/Shared/Vault.swift'; git commit -qam a
      git checkout -qb harmful main; sed -i.old 's/"chat"/"chat-2"/' my*/Shared/Vault.swift; git commit -qam b
      git checkout -q main; git commit -q --allow-empty -m later
      for name in harmless harmful; do git checkout -qb $name-merge main; git merge -q --no-edit $name; done
      """)
    try #require(made.status == 0, "\(made.text)")
  }

  private func run(_ script: String) throws -> ProcessRun {
    let programs = URL(fileURLWithPath: ProcessRun.keyproof).deletingLastPathComponent().path
    let start = """
      set -e; export PATH='\(programs)':$PATH GIT_AUTHOR_NAME=a GIT_COMMITTER_NAME=a EMAIL=a@example.com
      """
    return try ProcessRun(["bash", "-c", "\(start)\n\(script)"], in: folder.path)
  }

  private func action(on branch: String, request: String?, inputs: String = "") throws -> ProcessRun
  {
    let event = request.map {
      "EVENT_BASE=$(git -C ../origin rev-parse start) EVENT_HEAD=$(git -C ../origin rev-parse \($0))"
    }
    return try run(
      """
      rm -rf work; git clone -q --depth 1 --branch \(branch) "file://$PWD/origin" work; cd work
      \(event ?? "") INPUT_PATHS='my app' \(inputs) '\(repository[".github/action/audit"])'
      """)
  }

  @Test(arguments: ["-merge", ""])
  func onlyWhatAPullRequestAddsFailsIt(ending: String) throws {
    let harmless = try action(on: "harmless" + ending, request: "harmless")
    #expect(harmless.status == 0 && harmless.output.contains("Left out: 1"), "\(harmless.text)")
    let harmful = try action(on: "harmful" + ending, request: "harmful")
    #expect(
      harmful.status == 1 && harmful.output.contains("::error file=my app/Shared/Vault.swift"))
  }

  @Test func aCheckoutWithoutThePullRequestDoesNotPass() throws {
    let result = try action(on: "main", request: "harmful")
    #expect(result.status == 2 && result.output.contains("does not hold the pull request"))
  }

  @Test func theInputsChooseTheBaseAndTheReport() throws {
    #expect(try action(on: "harmless", request: nil).status == 1)
    #expect(try action(on: "harmless", request: "harmless", inputs: "INPUT_BASE=none").status == 1)
    #expect(try action(on: "harmless", request: nil, inputs: "INPUT_BASE=gone").status == 2)
    let inputs = "INPUT_BASE=origin/main INPUT_SARIF_FILE=all.sarif"
    #expect(try action(on: "harmless", request: nil, inputs: inputs).status == 0)
    #expect(try JSON(folder.read("work/all.sarif")).runs[0].results.all.count == 1)
  }
}
