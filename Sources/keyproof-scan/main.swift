import KeyproofScanner

ScanCommand.main(Array(CommandLine.arguments.dropFirst()))
