#pragma once

/// The text of schema.sql.
const char *_Nonnull whistle_schema(void);

/// The text of starter.abc.
const char *_Nonnull whistle_starter_book(void);
