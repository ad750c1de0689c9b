import { asapScheduler, asyncScheduler, interval, merge, of } from 'rxjs';
import { map, observeOn, take } from 'rxjs/operators';

merge(
  of('async').pipe(observeOn(asyncScheduler)),
  of('asap').pipe(observeOn(asapScheduler)),
  of('at once'),
).subscribe((word) => console.log(word));

interval(30).pipe(take(3), map((n) => n * 10)).subscribe({
  next: (n) => console.log('interval', n),
  complete: () => console.log('complete'),
});
console.log('end of script');
