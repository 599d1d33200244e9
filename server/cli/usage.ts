export const USAGE = `Usage:
  sallyport serve [--port N] [--host H] [--data DIR]   Run the portal (default 127.0.0.1:3000, ./data)
  sallyport demo [--port N] [--data DIR]               Run it with a sample firm, on loopback (./demo-data)
  sallyport backup FILE [--data DIR] [--unencrypted]   Write the database and all files into one encrypted archive
  sallyport restore FILE [--data DIR] [--force]        Restore an archive; with --force, over existing data
                    [--allow-missing-files]            …even if it lacks files that its database names
  sallyport doctor [--data DIR]                        Check the settings, database, storage and mail
  sallyport recover EMAIL [--data DIR]                 Print a link that resets someone's password and authenticator

DATABASE_URL selects a PostgreSQL server, SMTP_URL a mail server, and PUBLIC_URL the address used in links.
A backup's passphrase is BACKUP_PASSPHRASE, or is asked for at the terminal.

For a tester, with an API token in SALLYPORT_TOKEN and the portal's address in SALLYPORT_URL:
  sallyport note [ASSESSMENT] [--title T] [--under NOTE]   Keep the standard input as a note, and pass it on
  sallyport upload [ASSESSMENT] FILE…                      Add files that only the firm gets
  sallyport scan [ASSESSMENT] FILE…                        Import scanner files, and wait for them
  sallyport log [ASSESSMENT] [DETAILS] -- COMMAND…         Run a command and log it. DETAILS are --target, --from,
                                                           --technique, --summary and --left, each with a value
  sallyport log [ASSESSMENT] --start|--stop [--tell]       Begin or end the day; --tell mails the customer
  sallyport findings pull|push [ASSESSMENT] [--dir DIR]    Findings as Markdown files (./findings)
  sallyport report [ASSESSMENT] [--format pdf|docx] [--output FILE]
  sallyport sync                                           Send what was kept while the portal was out of reach

ASSESSMENT is an id or a page's address, and is remembered for the folder. Each takes --json.`;
