import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Refusal } from '../../input/refusal';
import { parseExperiment } from '../experiment/experiment';
import { toLink } from '../experiment/link';
import { openHandedIn } from './handed-in';
import { skeletonOf } from './likeness';
import { studentsOf } from './students';
import { readSubmissions } from './submissions';

const SITE = 'https://example.org/lab/';
const teacher = parseExperiment({
  version: 1,
  workload: 'playground',
  exercise: { title: 'Add', starter: { 'main.wgsl': '' } },
});
const work = (student, text = 'work') => ({
  version: 1,
  workload: 'playground',
  student,
  kernels: { 'main.wgsl': text },
});
const linkOf = (student, text) => toLink(work(student, text), SITE);
const zipOf = (entries) =>
  zipSync(
    Object.fromEntries(
      Object.entries(entries).map(([name, each]) => [name, typeof each === 'string' ? strToU8(each) : each]),
    ),
  );
const BINARY = new Uint8Array([0x25, 0x50, 0xff, 0xfe]);

const students = (files) => studentsOf(teacher, readSubmissions(files));
/** Each student with their id, and the kernel that would be graded or else the fault. */
const who = async (files) =>
  (await students(files)).map(({ submission: { student, id, fault }, files: own }) => [
    student,
    id,
    own?.['main.wgsl'] ?? fault,
  ]);
const inZip = (entries) => who(openHandedIn('submissions.zip', zipOf(entries)));
const inText = (name, text) => who([{ name, text }]);
const stored = (name) => openHandedIn(name, readFileSync(`test/submissions/${name}`));
const KERNEL = expect.stringContaining('@compute');
const NO_LINK = 'No link was handed in.';

test("Canvas's ZIP gives each student once, with the right id and kernel", async () => {
  const ids = {
    doejane: '101',
    roerich: '102',
    poezip: '103',
    team_2: '104',
    lab_team: '105',
    anon_Xy3Kq: 'anon_Xy3Kq',
  };
  const more = { twofiles: '106', txt: '107', shadow: '108', swz: '109', shadowbuf: '110' };
  expect(await who(stored('canvas.zip'))).toEqual(Object.entries({ ...ids, ...more }).map((pair) => [...pair, KERNEL]));
  expect((await students(stored('canvas.zip'))).flatMap(({ flags }) => flags)).toEqual([]);
});

test("Moodle's ZIP does too", async () => {
  expect(await who(stored('moodle.zip'))).toEqual([
    ['Jane Doe', '4711', KERNEL],
    ['a;=1+1;b', '4712', KERNEL],
    ['Zip Person', '4713', KERNEL],
  ]);
});

test('links, pages, reports and broken ZIPs in a course system’s ZIP', async () => {
  const link = linkOf('Ada L');
  expect(
    await inZip({
      'lovelaceada_101_link.html': `<meta http-equiv="Refresh" content="0; url=${link}" /><a href="${link}">${link.slice(0, 60)}...</a>`,
      'hoppergrace_LATE_102_5550_my_work.json': JSON.stringify(work()),
      'hoppergrace_LATE_102_5551_report.pdf': BINARY,
      'numbered_103_5552_20270001_main.wgsl': 'numbered',
      'broken_104_5553_work.zip': 'PK',
      'draft_105_text.html': `<p>${SITE}#draft/abc</p>`,
      'Alan Turing_7_assignsubmission_onlinetext_/onlinetext.html': `<p>${linkOf('at')}</p>`,
      'Alan Turing_7_assignsubmission_file_/hw_1_2_report.pdf': BINARY,
      'Zoë Ü_8_assignsubmission_file_main.wgsl': 'flat',
      'No Body_9_assignsubmission_file_/essay.docx': BINARY,
      '__MACOSX/._x': '',
    }),
  ).toEqual([
    ['Ada L', '101', 'work'],
    ['hoppergrace', '102', 'work'],
    ['numbered', '103', 'numbered'],
    ['broken', '104', expect.stringContaining('damaged')],
    ['draft', '105', expect.stringContaining("a draft's address")],
    ['Alan Turing', '7', 'work'],
    ['Zoë Ü', '8', 'flat'],
    ['No Body', '9', 'essay.docx holds no link and no experiment.'],
  ]);
});

test('of several kernels, the last with the starter’s name counts, and the others are named', async () => {
  const entries = { 'a_1_10_main.wgsl': 'old', 'a_1_11_main-1.wgsl': 'new', 'a_1_12_scratch.wgsl': 'scratch' };
  expect(await students(openHandedIn('s.zip', zipOf(entries)))).toMatchObject([
    {
      files: { 'main.wgsl': 'new' },
      flags: ['Also handed in, and not graded: a_1_10_main.wgsl, a_1_12_scratch.wgsl.'],
    },
  ]);
});

test('with no course system, a folder or ZIP of tabs is one student, and other files are one each', async () => {
  const own = zipOf({ 'main.wgsl': 'ada', 'reference.wgsl': '', 'report.pdf': BINARY });
  expect(await inZip({ 'ada.zip': own, 'main.wgsl': 'unnamed', 'bo.wgsl': 'bo', 'cy.pdf': BINARY })).toEqual([
    ['ada.zip/main.wgsl', undefined, 'ada'],
    ['main.wgsl', undefined, 'unnamed'],
    ['bo.wgsl', undefined, 'bo'],
    ['cy.pdf', undefined, 'cy.pdf holds no link and no experiment.'],
  ]);
});

test('a list that is not UTF-8 is refused, and such a kernel is left for review', () => {
  expect(() => readSubmissions(stored('windows-1252.csv'))).toThrow(/not UTF-8.*"CSV UTF-8"/);
  expect(readSubmissions(openHandedIn('a_1_2_main.wgsl', BINARY))).toMatchObject([{ id: '1', faultKind: 'review' }]);
});

test.each([',', ';', '\t'])('a spreadsheet with %j between its cells keeps every row, name and id', async (gap) => {
  const rows = [
    ['Week 3'],
    [],
    ['Student ID', 'First name', 'Last name', 'Link'],
    ['s0', 'No', 'Body', 'ill'],
    ['007', 'Ada', 'L', linkOf('x')],
    ['# 2', 'Bo', 'M', `${SITE}#draft/abc`],
    ['Total', 'Cy', 'N', linkOf('y')],
  ];
  expect(await inText('Class.CSV', rows.map((row) => row.join(gap)).join('\r\n'))).toEqual([
    ['No Body', 's0', NO_LINK],
    ['Ada L', '007', 'work'],
    ['Bo M', '# 2', expect.stringContaining("a draft's address")],
    ['Cy N', 'Total', 'work'],
  ]);
});

test.each([
  ['Timestamp,Email Address,What is your name?,Paste your link\n', ''],
  ['ID,Completion time,Email,Name,Your link\n', '1,'],
  ['', ''],
])('a form’s export under %j names its students, and takes the last answer of each', async (header, number) => {
  const rows = [
    `3/1/2027 9:00:00,no@example.org,No Body,sorry`,
    `2027/03/01 10:00:00 AM GMT+1,ada@example.org,Ada L,${linkOf(undefined, 'first')}`,
    `3/1/2027 11:00:00,bo@example.org,Bo M,${linkOf()}`,
    `3/1/2027 12:00:00,ada@example.org,Ada L,${linkOf(undefined, 'second')}`,
  ];
  expect(await inText('Pasted', header + rows.map((row) => number + row).join('\n'))).toEqual([
    ['No Body', 'no@example.org', NO_LINK],
    ['Ada L', 'ada@example.org', 'second'],
    ['Bo M', 'bo@example.org', 'work'],
  ]);
});

test('every pasted line is a student, and links may be wrapped, named, cut or repeated', async () => {
  const lines = [
    'No Body: sorry',
    linkOf('Ada').replace(/.{70}/g, '$&\n'),
    `Bo M: ${linkOf()}`,
    `Cy ${linkOf('Cy').slice(0, -20)}`,
    `Di ${SITE}#draft/abc`,
    `${linkOf('Ed')}. ${linkOf('Flo')}`,
    '',
    linkOf('Ed'),
    `Gus - ${SITE}`,
  ];
  expect((await inText('Pasted', lines.join('\n'))).map(([name, , content]) => [name, content])).toEqual([
    ['No Body: sorry', NO_LINK],
    ['Ada', 'work'],
    ['Bo M', 'work'],
    ['Cy', expect.stringContaining('damaged')],
    ['Di', expect.stringContaining("a draft's address")],
    ['Ed', 'work'],
    ['Flo', 'work'],
    ['Gus', NO_LINK],
  ]);
});

test('any text gives submissions or a refusal', () => {
  const pieces = fc.constantFrom(linkOf('A'), '#x1.', '\n', ',', '\t', '"', '{', 'id', 'name', ' ', '/*', 'var<');
  fc.assert(
    fc.property(fc.array(pieces), fc.constantFrom('a.csv', 'a.txt', 'a_1_link.html'), (parts, name) => {
      const text = parts.join('');
      expect(skeletonOf(text)).toBeTypeOf('string');
      try {
        const submissions = readSubmissions([{ name, text }]);
        expect(submissions).not.toEqual([]);
        for (const { experiment, fault } of submissions) expect(experiment ?? fault).toBeDefined();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
  );
});
