#if Server
    import CMicrohttpd
    import WhistleModel
    import WhistleSystem

    /// Gathers a request's body within its limit. The library takes a form apart.
    final class BodyReader {
        private static let formBufferSize: Int = 1 << 16
        /// What a form may hold beside its file: room for the longest comments.
        private static let fieldBytes: Int = 1 << 20
        private static let fieldCount: Int = 32
        private static let brokenForm: WhistleError = .usage("the form is incomplete or malformed")

        private let intake: Intake
        private var payload: Payload = Payload()
        private var received: Int = 0
        private var form: OpaquePointer?
        private var fields: [(name: String, bytes: [UInt8])] = []
        private var fileSize: Int = 0
        /// What went wrong while the library was calling.
        private var failure: (any Error)?

        init(_ intake: Intake, of request: Request, on connection: Connection) throws {
            self.intake = intake
            guard request.contentLength ?? 0 <= intake.limit else { throw intake.excess }
            guard case .upload = intake else { return }
            payload.file = try File.scratch()
            guard request.headers["content-type"]?.lowercased().hasPrefix("multipart/form-data") == true else { return }
            form = MHD_create_post_processor(
                connection.handle, Self.formBufferSize, Self.takePiece, Unmanaged.passUnretained(self).toOpaque())
            guard form != nil else { throw Self.brokenForm }
        }

        deinit { _ = closeForm() }

        func add(_ bytes: UnsafeRawBufferPointer) throws {
            received += bytes.count
            guard received <= intake.limit else { throw intake.excess }
            if let form {
                let start: UnsafePointer<CChar>? = bytes.baseAddress?.assumingMemoryBound(to: CChar.self)
                let result: MHD_Result = MHD_post_process(form, start, bytes.count)
                guard result == .YES, failure == nil else { throw failure ?? Self.brokenForm }
            } else if let file = payload.file {
                try file.write(Array(bytes))
            } else {
                payload.text += bytes
            }
        }

        func finish() throws -> Payload {
            guard closeForm() else { throw Self.brokenForm }
            payload.fields.pairs = fields.map { name, bytes in
                // A browser sends every line break of a field as CR LF.
                (name, String(String(decoding: bytes, as: UTF8.self).map { $0 == "\r\n" ? "\n" : $0 }))
            }
            return payload
        }

        /// Returns whether the form, if there is one, was whole.
        private func closeForm() -> Bool {
            defer { form = nil }
            return form.map { MHD_destroy_post_processor($0) == .YES } ?? true
        }

        private static let takePiece: MHD_PostDataIterator = { context, _, name, fileName, _, _, data, offset, size in
            guard let reader = context.map({ Unmanaged<BodyReader>.fromOpaque($0).takeUnretainedValue() }) else {
                return .NO
            }
            let bytes: [UInt8] = Array(UnsafeRawBufferPointer(start: data, count: size))
            let field: String = name.map { String(cString: $0) } ?? ""
            do {
                if fileName != nil || field == "audio" {
                    try reader.addToFile(bytes, at: offset, named: fileName.map { String(cString: $0) })
                } else {
                    try reader.addToField(field, bytes, at: offset)
                }
            } catch {
                reader.failure = error
            }
            return MHD_Result(reader.failure == nil)
        }

        private func addToFile(_ bytes: [UInt8], at offset: UInt64, named name: String?) throws {
            guard offset == fileSize else { throw WhistleError.usage("the form has more than one file") }
            try payload.file?.write(bytes)
            fileSize += bytes.count
            // The HTML standard has a browser send a quote so, and a percent sign as it is.
            payload.fileName = name?.split(separator: "%22", omittingEmptySubsequences: false).joined(separator: "\"")
        }

        private func addToField(_ name: String, _ bytes: [UInt8], at offset: UInt64) throws {
            // When the input ends right before a value, the library reports an empty piece, and then starts it again.
            let isRestart: Bool = fields.last.map { $0.name == name && $0.bytes.isEmpty } ?? false
            let startsField: Bool = offset == 0 && !isRestart
            if fields.isEmpty || startsField { fields.append((name, [])) }
            fields[fields.count - 1].bytes += bytes
            guard fields.count <= Self.fieldCount, fields.reduce(0, { $0 + $1.bytes.count }) <= Self.fieldBytes else {
                throw Intake.text(limit: Self.fieldBytes).excess
            }
        }
    }
#endif
