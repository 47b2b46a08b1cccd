import WhistleCore
import WhistleModel
import WhistleNotation
import WhistleSystem

extension Host {
    /// Adds tunes by handing over one file after another, as a server needs. What else a folder holds stays here.
    package func sendTunes(from paths: [FilePath], starter: Bool, charset: Charset?, progress: (Progress) -> Void)
        throws -> TuneReport
    {
        let walk: FolderWalk = FolderWalk(paths, store: nil)
        var report: TuneReport = starter ? try addStarterTunes() : TuneReport()
        report.skipped += walk.skipped
        report.failed += walk.failed
        for (done, found) in walk.files.enumerated() {
            progress(Progress(done: done, total: walk.files.count))
            do {
                if let skip = found.skipAsOtherFile(charset: charset) {
                    report.skipped.append(skip)
                } else {
                    let file: File = try File(reading: found.path)
                    report.add(try addTunes(in: file, named: found.path.name, charset: charset), in: found.path)
                }
            } catch let error as WhistleError where ![.tooLarge, .usage].contains(error.code) {
                throw error
            } catch {
                report.failed.append(PassedOver(path: found.path, error: error))
            }
        }
        return report
    }
}

extension FolderWalk.Found {
    fileprivate func skipAsOtherFile(charset: Charset?) -> PassedOver? {
        guard !wasNamed else { return nil }
        var contents: FileContents = FileContents(of: path, wasNamed: false, charset: charset)
        guard let file = contents.next(), file.path == path else { return nil }
        do { _ = try file.tunes() } catch {
            return file.isSkipped(for: error) ? PassedOver(path: path, error: error) : nil
        }
        return nil
    }
}

extension TuneReport {
    /// Adds the report on one file, whose paths start with that file's bare name.
    fileprivate mutating func add(_ other: TuneReport, in file: FilePath) {
        func whole(_ path: FilePath) -> FilePath {
            FilePath(bytes: file.bytes.dropLast(file.name.bytes.count) + path.bytes)
        }
        added += other.added
        mended += other.mended
        skipped += other.skipped.map { PassedOver(path: whole($0.path), reason: $0.reason) }
        failed += other.failed.map { PassedOver(path: whole($0.path), reason: $0.reason) }
        warnings += other.warnings.map { Warning(path: whole($0.path), kind: $0.kind, reason: $0.reason) }
    }
}
