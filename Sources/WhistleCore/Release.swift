/// This release of whistle.
package enum Release {
    package static let version: String = "2.0.0"
}
