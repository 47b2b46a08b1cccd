/// The functions of expat that we call, with the types that `expat.h` gives them.
struct Expat: Sendable {
    typealias Context = UnsafeMutableRawPointer
    typealias Text = UnsafePointer<CChar>
    typealias StartHandler = @convention(c) (Context, Text, UnsafePointer<Text?>) -> Void
    typealias EndHandler = @convention(c) (Context, Text) -> Void
    typealias TextHandler = @convention(c) (Context, UnsafeRawPointer, CInt) -> Void
    typealias DoctypeHandler = @convention(c) (Context, Text?, Text?, Text?, CInt) -> Void

    static let loaded: Result<Expat, LibraryError> = Result(catching: Expat.init)

    let create: @convention(c) (Text?) -> OpaquePointer?
    let free: @convention(c) (OpaquePointer) -> Void
    let setContext: @convention(c) (OpaquePointer, Context) -> Void
    let setElementHandlers: @convention(c) (OpaquePointer, StartHandler, EndHandler) -> Void
    let setTextHandler: @convention(c) (OpaquePointer, TextHandler) -> Void
    let setDoctypeHandler: @convention(c) (OpaquePointer, DoctypeHandler) -> Void
    let parse: @convention(c) (OpaquePointer, UnsafeRawPointer?, CInt, CInt) -> CInt
    let stop: @convention(c) (OpaquePointer, UInt8) -> CInt
    let errorCode: @convention(c) (OpaquePointer) -> CInt
    let errorText: @convention(c) (CInt) -> Text?
    let line: @convention(c) (OpaquePointer) -> CUnsignedLong

    private init() throws(LibraryError) {
        let library: TunebookLibrary = TunebookLibrary("libexpat", version: 1, for: "MusicXML")
        create = try library.function("XML_ParserCreate")
        free = try library.function("XML_ParserFree")
        setContext = try library.function("XML_SetUserData")
        setElementHandlers = try library.function("XML_SetElementHandler")
        setTextHandler = try library.function("XML_SetCharacterDataHandler")
        setDoctypeHandler = try library.function("XML_SetStartDoctypeDeclHandler")
        parse = try library.function("XML_Parse")
        stop = try library.function("XML_StopParser")
        errorCode = try library.function("XML_GetErrorCode")
        errorText = try library.function("XML_ErrorString")
        line = try library.function("XML_GetCurrentLineNumber")
    }
}
