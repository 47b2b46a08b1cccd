#if Remote
    import CCurl
    import WhistleSystem

    /// One of libcurl's handles. One thread at a time may use it.
    final class CurlHandle: @unchecked Sendable {
        private static let connectSeconds: Int = 10
        private static let proxyWantsLogin: Int = 407
        /// From this size on, the server gets a chance to refuse a body before it is sent.
        private static let askFirstBytes: Int = 1 << 16

        private let curl: Libcurl
        private let handle: UnsafeMutableRawPointer

        init() throws(HTTPError) {
            guard let curl = Libcurl.loaded, let handle = curl.makeHandle() else {
                throw .missingLibrary("libcurl is not installed (sudo apt install libcurl3-gnutls)")
            }
            self.curl = curl
            self.handle = handle
        }

        deinit { curl.freeHandle(handle) }

        func perform(_ transfer: Transfer, trusting authorities: FilePath?) throws -> HTTPHead {
            let request: HTTPRequest = transfer.request
            var lines: [String] = request.headers.map { "\($0): \($1)" }
            if request.bodySize < Self.askFirstBytes { lines.append("Expect:") }
            let headers: UnsafeMutablePointer<curl_slist>? = lines.reduce(nil) { curl.append($0, $1) }
            let words: UnsafeMutableBufferPointer<CChar> = .allocate(capacity: Int(CURL_ERROR_SIZE))
            words.initialize(repeating: 0)
            defer {
                curl.reset(handle)
                curl.freeList(headers)
                words.deallocate()
            }
            configure(for: request)
            connect(to: transfer)
            set(CURLOPT_HTTPHEADER, pointer: headers)
            set(CURLOPT_ERRORBUFFER, pointer: words.baseAddress)
            if let authorities { set(CURLOPT_CAINFO, pointer: authorities.cString) }

            // libcurl reads an international host name in the thread's charset.
            let code: CURLcode = withExtendedLifetime(transfer) { Charset.withUTF8Locale { curl.perform(handle) } }
            if let failure = transfer.failure { throw failure }
            var tunnelStatus: Int = 0
            _ = whistle_curl_get_number(curl.getInfo, handle, CURLINFO_HTTP_CONNECTCODE, &tunnelStatus)
            if tunnelStatus >= 300 { throw HTTPError.proxyRefused(tunnelStatus) }
            if transfer.head.status == Self.proxyWantsLogin { throw HTTPError.proxyRefused(transfer.head.status) }
            guard code != CURLE_OK else {
                guard transfer.isHeadWhole else { throw HTTPError.broken("the answer was cut short") }
                return transfer.head
            }
            let detail = String(
                decoding: words.prefix { $0 != 0 }.map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)
            throw HTTPError(code, detail.isEmpty ? String(cString: curl.describe(code)) : detail)
        }

        private func configure(for request: HTTPRequest) {
            set(CURLOPT_URL, pointer: request.url)
            set(CURLOPT_CUSTOMREQUEST, pointer: request.method)
            set(CURLOPT_PROTOCOLS_STR, pointer: "http,https")
            set(CURLOPT_USERAGENT, pointer: "whistle")
            set(CURLOPT_NOSIGNAL, 1)
            set(CURLOPT_NOPROGRESS, 0)
            set(CURLOPT_CONNECTTIMEOUT, Self.connectSeconds)
            set(CURLOPT_FRESH_CONNECT, request.isRepeatable ? 0 : 1)
            if request.avoidsProxy { set(CURLOPT_NOPROXY, pointer: "*") }
            guard request.method != "GET" else { return }
            set(CURLOPT_UPLOAD, 1)
            set(CURLOPT_INFILESIZE_LARGE, request.bodySize)
        }

        private func connect(to transfer: Transfer) {
            let read: curl_read_callback = { buffer, _, size, context in
                Transfer.attempt(on: context) { try $0.fill(UnsafeMutableRawBufferPointer(start: buffer, count: size)) }
                    ?? Int(CURL_READFUNC_ABORT)
            }
            let head: curl_write_callback = { bytes, _, size, context in
                Transfer.attempt(on: context) { $0.take(headLine: UnsafeRawBufferPointer(start: bytes, count: size)) }
                    .map { size } ?? 0
            }
            let body: curl_write_callback = { bytes, _, size, context in
                Transfer.attempt(on: context) { try $0.take(body: UnsafeRawBufferPointer(start: bytes, count: size)) }
                    .map { size } ?? 0
            }
            let progress: curl_xferinfo_callback = { context, _, received, _, sent in
                Transfer.attempt(on: context) { try $0.note(sent: Int(sent), received: Int(received)) } == nil ? 1 : 0
            }
            set(CURLOPT_READFUNCTION, pointer: unsafeBitCast(read, to: UnsafeRawPointer.self))
            set(CURLOPT_HEADERFUNCTION, pointer: unsafeBitCast(head, to: UnsafeRawPointer.self))
            set(CURLOPT_WRITEFUNCTION, pointer: unsafeBitCast(body, to: UnsafeRawPointer.self))
            set(CURLOPT_XFERINFOFUNCTION, pointer: unsafeBitCast(progress, to: UnsafeRawPointer.self))
            for option in [CURLOPT_READDATA, CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA] {
                set(option, pointer: Unmanaged.passUnretained(transfer).toOpaque())
            }
        }

        private func set(_ option: CURLoption, _ number: Int) {
            _ = whistle_curl_set_number(curl.setOption, handle, option, curl_off_t(number))
        }

        /// libcurl takes a copy of a string, and of nothing else.
        private func set(_ option: CURLoption, pointer: UnsafeRawPointer?) {
            _ = whistle_curl_set_pointer(curl.setOption, handle, option, pointer)
        }
    }

    extension HTTPError {
        fileprivate init(_ code: CURLcode, _ words: String) {
            self =
                switch code {
                // The only time limit that libcurl is given is the one on connecting.
                case CURLE_URL_MALFORMAT, CURLE_COULDNT_RESOLVE_HOST, CURLE_COULDNT_RESOLVE_PROXY,
                    CURLE_COULDNT_CONNECT,
                    CURLE_OPERATION_TIMEDOUT:
                    .unreachable(words)
                case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE: .untrusted(words)
                case CURLE_UNSUPPORTED_PROTOCOL, CURLE_WEIRD_SERVER_REPLY, CURLE_SSL_CONNECT_ERROR: .notHTTP(words)
                default: .broken(words)
                }
        }
    }

    /// The functions of libcurl that we call. Linking it would load some thirty libraries at the start of every command.
    struct Libcurl: @unchecked Sendable {
        typealias List = UnsafeMutablePointer<curl_slist>?

        private struct MissingFunction: Error {}

        /// Nil if it is not installed.
        static let loaded: Libcurl? = SharedLibrary(firstOf: ["libcurl-gnutls.so.4", "libcurl.so.4"]).flatMap {
            try? Libcurl($0)
        }

        let setOption: UnsafeMutableRawPointer
        let getInfo: UnsafeMutableRawPointer
        let readDate: @convention(c) (UnsafePointer<CChar>, UnsafeRawPointer?) -> Int
        let makeHandle: @convention(c) () -> UnsafeMutableRawPointer?
        let freeHandle: @convention(c) (UnsafeMutableRawPointer) -> Void
        let reset: @convention(c) (UnsafeMutableRawPointer) -> Void
        let perform: @convention(c) (UnsafeMutableRawPointer) -> CURLcode
        let describe: @convention(c) (CURLcode) -> UnsafePointer<CChar>
        let append: @convention(c) (List, UnsafePointer<CChar>) -> List
        let freeList: @convention(c) (List) -> Void

        private init(_ library: SharedLibrary) throws {
            func function<Function>(_ name: String) throws -> Function {
                guard let found: Function = library.function(name) else { throw MissingFunction() }
                return found
            }
            setOption = try function("curl_easy_setopt")
            getInfo = try function("curl_easy_getinfo")
            readDate = try function("curl_getdate")
            makeHandle = try function("curl_easy_init")
            freeHandle = try function("curl_easy_cleanup")
            reset = try function("curl_easy_reset")
            perform = try function("curl_easy_perform")
            describe = try function("curl_easy_strerror")
            append = try function("curl_slist_append")
            freeList = try function("curl_slist_free_all")
            let start: @convention(c) (Int) -> CURLcode = try function("curl_global_init")
            _ = start(Int(CURL_GLOBAL_SSL))
        }
    }
#endif
