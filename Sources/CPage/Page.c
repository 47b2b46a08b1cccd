#include "CPage.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

// A macro cannot hold a directive, so each file is named twice. A test checks that none is missing.

static const unsigned char api_js[] = {
#embed "Page/api.js"
};
static const unsigned char app_js[] = {
#embed "Page/app.js"
};
static const unsigned char app_webmanifest[] = {
#embed "Page/app.webmanifest"
};
static const unsigned char base_css[] = {
#embed "Page/base.css"
};
static const unsigned char batch_js[] = {
#embed "Page/batch.js"
};
static const unsigned char browse_js[] = {
#embed "Page/browse.js"
};
static const unsigned char capture_js[] = {
#embed "Page/capture.js"
};
static const unsigned char dead_link_html[] = {
#embed "Page/dead-link.html"
};
static const unsigned char dom_js[] = {
#embed "Page/dom.js"
};
static const unsigned char following_js[] = {
#embed "Page/following.js"
};
static const unsigned char format_js[] = {
#embed "Page/format.js"
};
static const unsigned char guessing_js[] = {
#embed "Page/guessing.js"
};
static const unsigned char guest_html[] = {
#embed "Page/guest.html"
};
static const unsigned char guest_js[] = {
#embed "Page/guest.js"
};
static const unsigned char host_js[] = {
#embed "Page/host.js"
};
static const unsigned char icon_png[] = {
#embed "Page/icon.png"
};
static const unsigned char icon_svg[] = {
#embed "Page/icon.svg"
};
static const unsigned char identify_js[] = {
#embed "Page/identify.js"
};
static const unsigned char inbox_js[] = {
#embed "Page/inbox.js"
};
static const unsigned char index_html[] = {
#embed "Page/index.html"
};
static const unsigned char join_html[] = {
#embed "Page/join.html"
};
static const unsigned char join_js[] = {
#embed "Page/join.js"
};
static const unsigned char links_js[] = {
#embed "Page/links.js"
};
static const unsigned char live_js[] = {
#embed "Page/live.js"
};
static const unsigned char melody_js[] = {
#embed "Page/melody.js"
};
static const unsigned char microphone_js[] = {
#embed "Page/microphone.js"
};
static const unsigned char parts_js[] = {
#embed "Page/parts.js"
};
static const unsigned char player_js[] = {
#embed "Page/player.js"
};
static const unsigned char push_js[] = {
#embed "Page/push.js"
};
static const unsigned char record_js[] = {
#embed "Page/record.js"
};
static const unsigned char review_js[] = {
#embed "Page/review.js"
};
static const unsigned char sharing_js[] = {
#embed "Page/sharing.js"
};
static const unsigned char stats_js[] = {
#embed "Page/stats.js"
};
static const unsigned char studio_js[] = {
#embed "Page/studio.js"
};
static const unsigned char suggestions_js[] = {
#embed "Page/suggestions.js"
};
static const unsigned char takes_js[] = {
#embed "Page/takes.js"
};
static const unsigned char timeline_js[] = {
#embed "Page/timeline.js"
};
static const unsigned char trim_js[] = {
#embed "Page/trim.js"
};
static const unsigned char views_css[] = {
#embed "Page/views.css"
};
static const unsigned char whistle_js[] = {
#embed "Page/whistle.js"
};
static const unsigned char worker_js[] = {
#embed "Page/worker.js"
};

#define ENTRY(name, bytes) {name, bytes, sizeof bytes}

static const struct whistle_page_file files[] = {
    ENTRY("api.js", api_js),
    ENTRY("app.js", app_js),
    ENTRY("app.webmanifest", app_webmanifest),
    ENTRY("base.css", base_css),
    ENTRY("batch.js", batch_js),
    ENTRY("browse.js", browse_js),
    ENTRY("capture.js", capture_js),
    ENTRY("dead-link.html", dead_link_html),
    ENTRY("dom.js", dom_js),
    ENTRY("following.js", following_js),
    ENTRY("format.js", format_js),
    ENTRY("guessing.js", guessing_js),
    ENTRY("guest.html", guest_html),
    ENTRY("guest.js", guest_js),
    ENTRY("host.js", host_js),
    ENTRY("icon.png", icon_png),
    ENTRY("icon.svg", icon_svg),
    ENTRY("identify.js", identify_js),
    ENTRY("inbox.js", inbox_js),
    ENTRY("index.html", index_html),
    ENTRY("join.html", join_html),
    ENTRY("join.js", join_js),
    ENTRY("links.js", links_js),
    ENTRY("live.js", live_js),
    ENTRY("melody.js", melody_js),
    ENTRY("microphone.js", microphone_js),
    ENTRY("parts.js", parts_js),
    ENTRY("player.js", player_js),
    ENTRY("push.js", push_js),
    ENTRY("record.js", record_js),
    ENTRY("review.js", review_js),
    ENTRY("sharing.js", sharing_js),
    ENTRY("stats.js", stats_js),
    ENTRY("studio.js", studio_js),
    ENTRY("suggestions.js", suggestions_js),
    ENTRY("takes.js", takes_js),
    ENTRY("timeline.js", timeline_js),
    ENTRY("trim.js", trim_js),
    ENTRY("views.css", views_css),
    ENTRY("whistle.js", whistle_js),
    ENTRY("worker.js", worker_js),
};

const struct whistle_page_file *whistle_page_files(void) { return files; }

size_t whistle_page_file_count(void) { return sizeof files / sizeof *files; }
