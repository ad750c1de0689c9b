const moment = new Date(Date.UTC(2025, 0, 5, 7, 4, 9));
for (const locale of ['en-US', 'en-GB', 'zh-CN']) {
  const options = { timeZone: 'UTC' };
  console.log(moment.toLocaleString(locale, options), moment.toLocaleDateString(locale, options));
  console.log(moment.toLocaleTimeString(locale, { ...options, hour12: false }));
  console.log((1234.5).toLocaleString(locale, { style: 'currency', currency: 'USD' }));
  console.log((1234.5).toLocaleString(locale, { style: 'currency', currency: 'CNY' }));
}
console.log((12345678901234567890n).toLocaleString('en'), (1.5e21).toLocaleString('en'));
console.log(['a b', 'ab', 'a-b', 'a_b', 'A1', '_x', '1', '$'].sort((a, b) => a.localeCompare(b)).join());
