"""Opens a page in WebKitGTK, runs the body of an async function in it, and prints what that returns.

Usage: webkit.py PROFILE ADDRESS SCRIPT

WebKit's own driver has only private windows, which keep nothing from one start to the next.
"""
import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import GLib, Gtk, WebKit2

profile, address, script = sys.argv[1:]
data = WebKit2.WebsiteDataManager(base_data_directory=profile, base_cache_directory=profile)
data.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
view = WebKit2.WebView.new_with_context(WebKit2.WebContext.new_with_website_data_manager(data))


def report(_, result):
    Gtk.main_quit()
    print(view.call_async_javascript_function_finish(result).to_string())


def run(_, event):
    if event == WebKit2.LoadEvent.FINISHED:
        view.call_async_javascript_function(script, -1, None, None, None, None, report)


view.connect("load-changed", run)
GLib.timeout_add_seconds(150, Gtk.main_quit)
window = Gtk.Window(child=view)
window.show_all()
view.load_uri(address)
Gtk.main()
