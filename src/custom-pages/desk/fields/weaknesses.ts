const TABLE = `16 Configuration|20 Improper input validation|22 Path traversal|73 External control of a file name or path|74 Injection|77 Command injection|78 OS command injection|79 Cross-site scripting
89 SQL injection|90 LDAP injection|91 XML injection|93 CRLF injection|94 Code injection|98 PHP file inclusion|113 HTTP response splitting|116 Improper encoding of output|117 Log injection
120 Buffer overflow|125 Out-of-bounds read|190 Integer overflow|200 Exposure of sensitive information|203 Observable discrepancy|204 Observable response discrepancy|209 Sensitive information in an error message
213 Exposure through incompatible policies|250 Execution with unnecessary privileges|256 Plaintext storage of a password|269 Improper privilege management|276 Incorrect default permissions|284 Improper access control
285 Improper authorization|287 Improper authentication|290 Authentication bypass by spoofing|294 Authentication bypass by capture and replay|295 Improper certificate validation|306 Missing authentication for a critical function
307 Unlimited authentication attempts|308 Single-factor authentication|311 Missing encryption of sensitive data|312 Cleartext storage|319 Cleartext transmission|321 Hard-coded cryptographic key|326 Inadequate encryption strength
327 Broken or risky cryptographic algorithm|330 Insufficiently random values|345 Insufficient verification of authenticity|346 Origin validation error|347 Improper verification of a signature|352 Cross-site request forgery
359 Exposure of personal information|362 Race condition|384 Session fixation|400 Uncontrolled resource consumption|416 Use after free|425 Forced browsing|427 Uncontrolled search path|434 Unrestricted file upload
444 HTTP request smuggling|489 Active debug code|497 Exposure of system information|502 Deserialization of untrusted data|521 Weak password requirements|522 Insufficiently protected credentials|525 Sensitive information in the browser cache
532 Sensitive information in a log|548 Directory listing|552 Files open to external parties|598 Sensitive information in a query string|601 Open redirect|602 Client-side enforcement of security|611 XML external entities
613 Insufficient session expiration|614 Cookie without the Secure attribute|620 Unverified password change|639 Authorization bypass through a user-controlled key (IDOR)|640 Weak password recovery|643 XPath injection
693 Protection mechanism failure|732 Incorrect permissions on a critical resource|770 Allocation of resources without limits|778 Insufficient logging|787 Out-of-bounds write|798 Hard-coded credentials|841 Improper enforcement of a workflow
862 Missing authorization|863 Incorrect authorization|915 Mass assignment|916 Weak password hash|918 Server-side request forgery|922 Insecure storage|942 Permissive cross-domain policy|943 NoSQL and other query injection
1004 Cookie without the HttpOnly attribute|1021 Clickjacking|1104 Unmaintained third-party components|1236 Formula injection in a CSV file|1275 Cookie with an improper SameSite attribute|1321 Prototype pollution
1333 Inefficient regular expression|1336 Template injection|1391 Weak credentials|1392 Default credentials|1395 Vulnerable third-party component|1427 Prompt injection`;

/** The CWE entries that testers meet most, by their everyday names. Any other number can be typed. */
export const WEAKNESSES = new Map(TABLE.split(/[|\n]/).map((entry) => [parseInt(entry), entry.replace(/^\d+ /, '')]));
