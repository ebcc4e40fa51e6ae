import { extensionOf } from '../files.ts';

const VIDEO = 'mp4 m4v mov avi mkv webm wmv mpg mpeg mts m2ts 3gp flv ogv mxf'.split(' ');
const AUDIO = 'wav flac mp3 ogg oga m4a aac opus wma aif aiff caf amr'.split(' ');

export const isVideoName = (file: string): boolean => VIDEO.includes(extensionOf(file));

export const isAudioName = (file: string): boolean => AUDIO.includes(extensionOf(file));
