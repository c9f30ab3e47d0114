import { byteAt, wordAt } from '../../wasm/memory';
import { forRange, func, local, when } from '../../wasm/statements';
import { host } from './host';
import { forEachAddress, quadsOf } from './lanes';
import { Binding, Site } from './state';

/** Notes the words that the accesses at `ADDRESSES` write, and reports a site's first read of one that nothing wrote. */
export const trackWritten = func('trackWritten', ['i32', 'i32'], 'void', (site, lanes) => {
  const { binding, words, wordsEnd, writes, wantsWritten } = Site.at(site);
  const table = local(Binding.at(binding).written);
  forEachAddress(quadsOf(lanes), (address, lane) =>
    forRange(words, wordsEnd, 4, (offset) => {
      const word = local(address.add(wordAt(offset)));
      const isWritten = byteAt(local(table.add(word.shr(2))));
      when(isWritten.isZero(), () => {
        when(wantsWritten, () => host.reportUnwritten(site, word, lane));
        wantsWritten.set(0);
        isWritten.set(writes);
      });
    }),
  );
});
