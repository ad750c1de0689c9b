for (const moment of [new Date(Date.UTC(2025, 0, 2, 9, 5, 7)), new Date(Date.UTC(2025, 0, 2, 15))]) {
  const time = (locale, options) => moment.toLocaleTimeString(locale, { timeZone: 'UTC', ...options });
  for (const locale of ['en-US', 'en-GB', 'zh-CN']) {
    console.log(time(locale, { hour: '2-digit', minute: '2-digit' }));
    console.log(time(locale, { hour: '2-digit', minute: 'numeric', second: '2-digit', hour12: false }));
  }
  console.log(time('en-US', { hour: 'numeric', minute: '2-digit' }));
}
