#pragma once

#include <stddef.h>

/// A file of the folder Page.
struct whistle_page_file {
    const char *_Nonnull name;
    const unsigned char *_Nonnull bytes;
    size_t size;
};

const struct whistle_page_file *_Nonnull whistle_page_files(void);
size_t whistle_page_file_count(void);
