/**
 * What bash 5.2 and glibc 2.36 print for each English message in German, French, Spanish, Italian, Brazilian
 * Portuguese, Polish, Russian, Japanese, Korean and Chinese, separated by `|`.
 */
export const LOCALE_MESSAGES: Record<string, string> = {
  Killed:
    'Getötet|Processus arrêté|Terminado (killed)|Ucciso|Morto|Unicestwiony|Убито|強制終了|죽었음|已杀死',
  'Segmentation fault':
    'Speicherzugriffsfehler|Erreur de segmentation|Violación de segmento|Errore di segmentazione|Falha de segmentação|Naruszenie ochrony pamięci|Ошибка сегментирования|세그멘테이션 오류|段错误',
  Aborted: 'Abgebrochen|Abandon|Abortado|Annullato|Przerwane|Аварийный останов|中止|중지됨|已放弃',
  'Bus error':
    'Bus-Zugriffsfehler|Erreur du bus|Error del bus|Errore di bus|Erro no barramento|Błąd szyny|Ошибка шины|バスエラー|버스 오류|总线错误',
  'Floating point exception':
    'Gleitkomma-Ausnahme|Exception en point flottant|Excepción de coma flotante|Eccezione in virgola mobile|Exceção de ponto flutuante|Błąd w obliczeniach zmiennoprzecinkowych|Исключение в операции с плавающей точкой|浮動小数点例外|부동 소수점 예외|浮点数例外',
  'Illegal instruction':
    'Ungültiger Maschinenbefehl|Instruction non permise|Instrucción ilegal|Istruzione non consentita|Instrução ilegal|Błędna instrukcja|Недопустимая инструкция|명령어가 잘못됨|非法指令',
  Terminated: 'Beendet|Complété|Terminado|Terminato|Zakończony|Завершено|종료됨|已终止',
  'CPU time limit exceeded':
    'Rechenzeitbegrenzung überschritten|Temps UCT limite expiré|Rebasado el límite de tiempo de CPU|Superato il limite di tempo CPU|Tempo de CPU excedido|Przekroczony limit czasu procesora|Превышен лимит процессорного времени|CPU時間制限を超過しました|CPU 시간 제한 초과함|超出 CPU 时限',
  'File size limit exceeded':
    'Die maximale Dateigröße ist überschritten|Débordement de la taille permise pour un fichier|Superado el límite de tamaño de fichero|Superato il limite di dimensione file|Excedido tamanho limite de arquivo|Przekroczony limit wielkości pliku|Превышен лимит размера файла|ファイルサイズ制限を超過しました|파일 크기 제한을 초과함|文件大小超出限制',
  'No such file or directory':
    'Datei oder Verzeichnis nicht gefunden|Aucun fichier ou dossier de ce type|No existe el fichero o el directorio|File o directory non esistente|Arquivo ou diretório inexistente|Nie ma takiego pliku ani katalogu|Нет такого файла или каталога|そのようなファイルやディレクトリはありません|그런 파일이나 디렉터리가 없습니다|没有那个文件或目录',
  'Permission denied':
    'Keine Berechtigung|Permission non accordée|Permiso denegado|Permesso negato|Permissão negada|Brak dostępu|Отказано в доступе|許可がありません|허가 거부|权限不够',
  'Cannot allocate memory':
    'Nicht genügend Hauptspeicher verfügbar|Ne peut allouer de la mémoire|No se pudo asignar memoria|Impossibile allocare memoria|Não foi possível alocar memória|Nie można przydzielić pamięci|Невозможно выделить память|メモリを確保できません|메모리를 할당할 수 없습니다|无法分配内存',
  'No space left on device':
    'Auf dem Gerät ist kein Speicherplatz mehr verfügbar|Aucun espace disponible sur le périphérique|No queda espacio en el dispositivo|Spazio esaurito sul device|Não há espaço disponível no dispositivo|Brak miejsca na urządzeniu|На устройстве не осталось свободного места|デバイスに空き領域がありません|장치에 남은 공간이 없음|设备上没有空间',
  'Disk quota exceeded':
    "Der zugewiesene Plattenplatz (Quota) ist überschritten|Débordement du quota d'espace disque|Se ha excedido la cuota de disco|Quota disco superata|Cota da disco excedida|Przekroczony limit dyskowy|Превышена дисковая квота|ディスク使用量制限を超過しました|디스크 할당량이 초과됨|超出磁盘限额",
  'Too many open files':
    'Zu viele offene Dateien|Trop de fichiers ouverts|Demasiados ficheros abiertos|Troppi file aperti|Muitos arquivos abertos|Za dużo otwartych plików|Слишком много открытых файлов|ファイルを開きすぎです|열린 파일이 너무 많음|打开的文件过多',
  'Input/output error':
    "Eingabe-/Ausgabefehler|Erreur d'entrée/sortie|Error de entrada/salida|Errore di input/output|Erro de entrada/saída|Błąd wejścia/wyjścia|Ошибка ввода/вывода|入力/出力エラーです|입력/출력 오류|输入/输出错误",
  'Stale file handle':
    "Veraltete Dateizugriffsnummer (file handle)|Panne d'accès au fichier|`handle' de fichero en desuso|Manipulador de arquivo corrompido|Nieaktualny uchwyt pliku|Устаревший дескриптор файла|끊어진 파일 핸들|过旧的文件控柄",
  'Read-only file system':
    'Das Dateisystem ist nur lesbar|Système de fichiers accessible en lecture seulement|Sistema de ficheros de sólo lectura|File system in sola lettura|Sistema de arquivos somente para leitura|System plików wyłącznie do odczytu|Файловая система доступна только для чтения|読み込み専用ファイルシステムです|읽기전용 파일 시스템|只读文件系统',
  'Resource temporarily unavailable':
    'Die Ressource ist zur Zeit nicht verfügbar|Ressource temporairement non disponible|Recurso no disponible temporalmente|Risorsa temporaneamente non disponibile|Recurso temporariamente indisponível|Zasoby chwilowo niedostępne|Ресурс временно недоступен|リソースが一時的に利用できません|자원이 일시적으로 사용 불가능함|资源暂时不可用',
  'Exec format error':
    'Fehler im Format der Programmdatei|Erreur de format pour exec()|Formato de ejecutable incorrecto|Formato eseguibile non valido|Erro no formato exec|Błędny format pliku wykonywalnego|Ошибка формата выполняемого файла|実行形式エラー|Exec 형식 오류|可执行文件格式错误',
  'Connection refused':
    'Verbindungsaufbau abgelehnt|Connexion refusée|Conexión rehusada|Connessione rifiutata|Conexão recusada|Połączenie odrzucone|В соединении отказано|接続を拒否されました|연결이 거부됨|拒绝连接',
  'Connection timed out':
    "Die Wartezeit für die Verbindung ist abgelaufen|Connexion terminée par expiration du délai d'attente|Expiró el tiempo de conexión|Connessione scaduta|Tempo esgotado para conexão|Przekroczony czas oczekiwania na połączenie|Время ожидания соединения истекло|接続がタイムアウトしました|연결 시간 초과|连接超时",
  'Connection reset by peer':
    'Die Verbindung wurde vom Kommunikationspartner zurückgesetzt|Connexion ré-initialisée par le correspondant|Conexión reinicializada por la máquina remota|Connessione interrotta dal corrispondente|Conexão fechada pela outra ponta|Połączenie zerwane przez drugą stronę|Соединение разорвано другой стороной|接続が相手からリセットされました|상대편이 연결을 끊음|连接被对方重设',
  'No route to host':
    "Keine Route zum Zielrechner|Aucun chemin d'accès pour atteindre l'hôte cible|No existe ninguna ruta hasta el `host'|Nessun instradamento per l'host|Não há rota para o host|Brak trasy do hosta|Нет маршрута до узла|ホストへの経路がありません|호스트로 갈 루트가 없음|没有到主机的路由",
  '(core dumped)':
    "(Speicherabzug geschrieben)|(`core' generado)|(core dump creato)|(imagem do núcleo gravada)|(zrzut pamięci)|(образ памяти сброшен на диск)|(コアダンプ)|(코어 덤프됨)|（核心已转储）",
  'command not found':
    'Kommando nicht gefunden|commande introuvable|orden no encontrada|comando non trovato|comando não encontrado|nie znaleziono polecenia|команда не найдена|コマンドが見つかりません|명령어를 찾을 수 없음|未找到命令',
  'cannot execute binary file':
    'Kann die Datei nicht ausführen|ne peut exécuter le fichier binaire|no se puede ejecutar el fichero binario|impossibile eseguire il file binario|impossível executar o arquivo binário|nie można uruchomić pliku binarnego|не удаётся запустить бинарный файл|バイナリファイルを実行できません|이진 파일을 실행할 수 없음|无法执行二进制文件',
  'unbound variable':
    'variable sans liaison|variable sin asignar|variabile non assegnata|variável não associada|nieustawiona zmienna|не заданы границы переменной|未割り当ての変数です|바인딩 해제한 변수|未绑定的变量',
};
