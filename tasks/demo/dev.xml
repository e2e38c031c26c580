<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="japanese">
<lexelt item="chikaku">
<instance id="chikaku.dv000">
<context>
断水の間、住民は<head>近く</head>の公民館で給水を受けた。
</context>
</instance>
<instance id="chikaku.dv001">
<context>
橋の架け替えには七年<head>近く</head>かかる見込みだ。
</context>
</instance>
<instance id="chikaku.dv002">
<context>
市は<head>近く</head>住民向けの説明会を開くとしている。
</context>
</instance>
<instance id="chikaku.dv003">
<context>
空港の<head>近く</head>には物流会社の倉庫が立ち並ぶ。
</context>
</instance>
<instance id="chikaku.dv004">
<context>
この<head>近く</head>で財布を落としたみたいなんです。
</context>
</instance>
<instance id="chikaku.dv005">
<context>
閉店の片づけを終えると、帰宅はいつも午前零時<head>近く</head>になる。
</context>
</instance>
<instance id="chikaku.dv006">
<context>
磁石の<head>近く</head>にカードを保管すると、読み取れなくなることがあります。
</context>
</instance>
<instance id="chikaku.dv007">
<context>
協会は処分の内容を<head>近く</head>発表する。
</context>
</instance>
<instance id="chikaku.dv008">
<context>
姿は見えないが、<head>近く</head>で沢の流れる音がする。
</context>
</instance>
<instance id="chikaku.dv009">
<context>
売り上げの七割<head>近く</head>を海外向けの製品が占める。
</context>
</instance>
<instance id="chikaku.dv010">
<context>
会社の<head>近く</head>に越してから、朝がずいぶん楽になった。
</context>
</instance>
<instance id="chikaku.dv011">
<context>
子どものころは、<head>近く</head>の川でよくザリガニを捕まえた。
</context>
</instance>
<instance id="chikaku.dv012">
<context>
店主は高齢を理由に、<head>近く</head>息子に店を譲るつもりだという。
</context>
</instance>
<instance id="chikaku.dv013">
<context>
今年の市民マラソンには一万人<head>近く</head>が参加した。
</context>
</instance>
<instance id="chikaku.dv014">
<context>
<head>近く</head>を通りかかった漁船が、漂流していた男性を救助した。
</context>
</instance>
<instance id="chikaku.dv015">
<context>
新型車両は試験走行を終え、<head>近く</head>営業運転に入る。
</context>
</instance>
<instance id="chikaku.dv016">
<context>
震源の<head>近く</head>では今も小さな揺れが続いている。
</context>
</instance>
<instance id="chikaku.dv017">
<context>
このカメラ、中古なのに十万円<head>近く</head>したんだよ。
</context>
</instance>
<instance id="chikaku.dv018">
<context>
<head>近く</head>に街灯がないおかげで、星がよく見える。
</context>
</instance>
<instance id="chikaku.dv019">
<context>
彼とは卒業以来、十五年<head>近く</head>会っていない。
</context>
</instance>
<instance id="chikaku.dv020">
<context>
研究チームは成果を論文にまとめ、<head>近く</head>学会で報告する。
</context>
</instance>
<instance id="chikaku.dv021">
<context>
できれば出入り口の<head>近く</head>の席をお願いします。
</context>
</instance>
<instance id="chikaku.dv022">
<context>
倉庫から百点<head>近く</head>の未発表の素描が見つかった。
</context>
</instance>
<instance id="chikaku.dv023">
<context>
<head>近く</head>のコンビニで牛乳を買ってきてくれる？
</context>
</instance>
<instance id="chikaku.dv024">
<context>
遺族側は判決を不服として<head>近く</head>控訴する方針だ。
</context>
</instance>
<instance id="chikaku.dv025">
<context>
国境<head>近く</head>の村では、二つの言語が日常的に使われている。
</context>
</instance>
<instance id="chikaku.dv026">
<context>
日中の気温は四十度<head>近く</head>まで上がった。
</context>
</instance>
<instance id="chikaku.dv027">
<context>
揺れが収まったら、<head>近く</head>の高台へ避難してください。
</context>
</instance>
<instance id="chikaku.dv028">
<context>
私事ですが、<head>近く</head>仙台へ転勤することになりました。
</context>
</instance>
<instance id="chikaku.dv029">
<context>
海の<head>近く</head>で育ったせいか、潮の匂いをかぐと落ち着く。
</context>
</instance>
</lexelt>
<lexelt item="koe">
<instance id="koe.dv000">
<context>
面接では、明るい<head>声</head>ではきはきと答えましょう。
</context>
</instance>
<instance id="koe.dv001">
<context>
地元では鉄道の早期復旧を求める<head>声</head>が強まっている。
</context>
</instance>
<instance id="koe.dv002">
<context>
応援しすぎて、試合が終わるころには<head>声</head>がかれていた。
</context>
</instance>
<instance id="koe.dv003">
<context>
計画には市民の<head>声</head>が十分に反映されていない。
</context>
</instance>
<instance id="koe.dv004">
<context>
畑の脇を歩いていたら、農家のおじさんに<head>声</head>をかけられた。
</context>
</instance>
<instance id="koe.dv005">
<context>
隣の部屋から、誰かが言い争う<head>声</head>がした。
</context>
</instance>
<instance id="koe.dv006">
<context>
森の奥から、聞いたことのない鳥の<head>声</head>が聞こえた。
</context>
</instance>
<instance id="koe.dv007">
<context>
先生は厳しい<head>声</head>で「席に戻りなさい」と言った。
</context>
</instance>
<instance id="koe.dv008">
<context>
ファンの間では続編を望む<head>声</head>が絶えない。
</context>
</instance>
<instance id="koe.dv009">
<context>
長時間労働の改善を訴えて、若い医師たちが<head>声</head>を上げた。
</context>
</instance>
<instance id="koe.dv010">
<context>
年を重ねても、その歌手の<head>声</head>には張りがある。
</context>
</instance>
<instance id="koe.dv011">
<context>
導入は時期尚早だという<head>声</head>も少なくない。
</context>
</instance>
<instance id="koe.dv012">
<context>
今度釣りに行くときは、僕にも<head>声</head>をかけてよ。
</context>
</instance>
<instance id="koe.dv013">
<context>
久しぶりに孫の<head>声</head>を聞いて、疲れが吹き飛んだ。
</context>
</instance>
<instance id="koe.dv014">
<context>
少数派の<head>声</head>にも耳を傾けなければ、合意は得られない。
</context>
</instance>
<instance id="koe.dv015">
<context>
監督は、ベンチでうつむく投手に静かに<head>声</head>をかけた。
</context>
</instance>
<instance id="koe.dv016">
<context>
相手の<head>声</head>が聞き取りにくいときは、側面のボタンで音量を調節します。
</context>
</instance>
<instance id="koe.dv017">
<context>
真夜中に、屋根の上で猫の<head>声</head>がして目が覚めた。
</context>
</instance>
<instance id="koe.dv018">
<context>
野党だけでなく与党からも、説明を求める<head>声</head>が上がった。
</context>
</instance>
<instance id="koe.dv019">
<context>
少女は消え入りそうな<head>声</head>で名前を告げた。
</context>
</instance>
<instance id="koe.dv020">
<context>
実際に講座を受けた方の<head>声</head>をご覧ください。
</context>
</instance>
<instance id="koe.dv021">
<context>
おなかから息を吐くようにすると、<head>声</head>が遠くまで届く。
</context>
</instance>
<instance id="koe.dv022">
<context>
後ろから急に<head>声</head>をかけないでよ、びっくりするじゃない。
</context>
</instance>
<instance id="koe.dv023">
<context>
ラジオから流れてきたのは、懐かしい司会者の<head>声</head>だった。
</context>
</instance>
<instance id="koe.dv024">
<context>
漁業者からは補償の上積みを要求する<head>声</head>が出ている。
</context>
</instance>
<instance id="koe.dv025">
<context>
せみの<head>声</head>がやむと、境内は急に静かになった。
</context>
</instance>
<instance id="koe.dv026">
<context>
双子の姉妹は、<head>声</head>までそっくりだ。
</context>
</instance>
<instance id="koe.dv027">
<context>
会社は従業員の<head>声</head>を集めるため、食堂に投書箱を置いた。
</context>
</instance>
<instance id="koe.dv028">
<context>
当時は報復を恐れて、誰も<head>声</head>を上げなかった。
</context>
</instance>
<instance id="koe.dv029">
<context>
緊張のあまり、最初のあいさつで<head>声</head>が裏返ってしまった。
</context>
</instance>
</lexelt>
<lexelt item="te">
<instance id="te.dv000">
<context>
センサーの下に<head>手</head>を近づけると、自動で水が出ます。
</context>
</instance>
<instance id="te.dv001">
<context>
そのチケット、どうやって<head>手</head>に入れたの？
</context>
</instance>
<instance id="te.dv002">
<context>
迷子の男の子は、警備員の<head>手</head>をぎゅっと握っていた。
</context>
</instance>
<instance id="te.dv003">
<context>
修理が高くつくなら、買い替えるのも一つの<head>手</head>だ。
</context>
</instance>
<instance id="te.dv004">
<context>
年末は配達の<head>手</head>が足りないため、学生を臨時に雇っている。
</context>
</instance>
<instance id="te.dv005">
<context>
包丁で<head>手</head>を切らないように気をつけてね。
</context>
</instance>
<instance id="te.dv006">
<context>
円安による原料高に対し、各社は次々と<head>手</head>を打っている。
</context>
</instance>
<instance id="te.dv007">
<context>
生まれたばかりの娘の<head>手</head>は、驚くほど小さかった。
</context>
</instance>
<instance id="te.dv008">
<context>
おせちは<head>手</head>がかかるので、今年は店に注文した。
</context>
</instance>
<instance id="te.dv009">
<context>
山菜が<head>手</head>に入ったから、今夜は天ぷらにしよう。
</context>
</instance>
<instance id="te.dv010">
<context>
優勝した選手は、笑顔でスタンドに<head>手</head>を振った。
</context>
</instance>
<instance id="te.dv011">
<context>
囲碁の名人でも、秒読みに追われると<head>手</head>を誤ることがある。
</context>
</instance>
<instance id="te.dv012">
<context>
胸に<head>手</head>を当てて、ゆっくり深呼吸してください。
</context>
</instance>
<instance id="te.dv013">
<context>
出資者が相次いで<head>手</head>を引き、映画の企画は立ち消えになった。
</context>
</instance>
<instance id="te.dv014">
<context>
ペンキを塗っていたら、<head>手</head>が真っ青になった。
</context>
</instance>
<instance id="te.dv015">
<context>
申し訳ありませんが、この<head>手</head>の勧誘はすべてお断りしています。
</context>
</instance>
<instance id="te.dv016">
<context>
信頼できるデータが<head>手</head>に入れば、予測の精度はもっと上がる。
</context>
</instance>
<instance id="te.dv017">
<context>
運転中はハンドルから<head>手</head>を離してはいけない。
</context>
</instance>
<instance id="te.dv018">
<context>
交渉が決裂すれば、裁判に訴える以外に<head>手</head>はない。
</context>
</instance>
<instance id="te.dv019">
<context>
授業中に<head>手</head>を挙げるのが、昔から苦手だった。
</context>
</instance>
<instance id="te.dv020">
<context>
堤防の傷みは深刻で、早急に<head>手</head>を打たなければならない。
</context>
</instance>
<instance id="te.dv021">
<context>
陶芸家は土の湿り具合を<head>手</head>で確かめる。
</context>
</instance>
<instance id="te.dv022">
<context>
夫婦は四十歳を前に、念願の一戸建てを<head>手</head>に入れた。
</context>
</instance>
<instance id="te.dv023">
<context>
食品を扱う前には、必ず<head>手</head>を消毒すること。
</context>
</instance>
<instance id="te.dv024">
<context>
古い木造の家は、維持するだけでも<head>手</head>がかかる。
</context>
</instance>
<instance id="te.dv025">
<context>
対局後、二人は勝負を分けた終盤の<head>手</head>を振り返った。
</context>
</instance>
<instance id="te.dv026">
<context>
園児たちは先生と<head>手</head>をつないで横断歩道を渡った。
</context>
</instance>
<instance id="te.dv027">
<context>
お忙しいところ恐縮ですが、会場の設営に<head>手</head>を貸していただけますか。
</context>
</instance>
<instance id="te.dv028">
<context>
荷物が重くて、<head>手</head>がしびれてきた。
</context>
</instance>
<instance id="te.dv029">
<context>
戦後しばらくは、砂糖を<head>手</head>に入れるのも一苦労だったという。
</context>
</instance>
</lexelt>
<lexelt item="dasu">
<instance id="dasu.dv000">
<context>
願書を<head>出す</head>前に、記入漏れがないか見直しましょう。
</context>
</instance>
<instance id="dasu.dv001">
<context>
県は今季初めて、インフルエンザの注意報を<head>出し</head>た。
</context>
</instance>
<instance id="dasu.dv002">
<context>
焼き上がったケーキはすぐに型から<head>出し</head>、網の上で冷ます。
</context>
</instance>
<instance id="dasu.dv003">
<context>
この店では、食後に自家製のプリンを<head>出し</head>てくれる。
</context>
</instance>
<instance id="dasu.dv004">
<context>
旅先から祖父に絵はがきを<head>出し</head>た。
</context>
</instance>
<instance id="dasu.dv005">
<context>
結果を<head>出さ</head>なければ、来季の契約はない。
</context>
</instance>
<instance id="dasu.dv006">
<context>
住民団体は、計画の撤回を求める要望書を市に<head>出し</head>た。
</context>
</instance>
<instance id="dasu.dv007">
<context>
こんな古い自転車に三万円も<head>出す</head>人はいないよ。
</context>
</instance>
<instance id="dasu.dv008">
<context>
彼はリュックから地図を<head>出し</head>て、現在地を確かめた。
</context>
</instance>
<instance id="dasu.dv009">
<context>
教授は研究の集大成となる本を来春<head>出す</head>予定だ。
</context>
</instance>
<instance id="dasu.dv010">
<context>
大統領は全土に外出禁止令を<head>出し</head>た。
</context>
</instance>
<instance id="dasu.dv011">
<context>
粗大ごみを<head>出す</head>ときは、事前に電話で申し込みます。
</context>
</instance>
<instance id="dasu.dv012">
<context>
検討会は三年かけても結論を<head>出す</head>ことができなかった。
</context>
</instance>
<instance id="dasu.dv013">
<context>
出張の報告書、もう課長に<head>出し</head>た？
</context>
</instance>
<instance id="dasu.dv014">
<context>
二月に入ると、母は納戸からひな人形を<head>出し</head>てくる。
</context>
</instance>
<instance id="dasu.dv015">
<context>
未成年の客に酒を<head>出し</head>たとして、店長が事情を聴かれている。
</context>
</instance>
<instance id="dasu.dv016">
<context>
学会は、薬の過剰な使用に警鐘を鳴らす声明を<head>出し</head>ている。
</context>
</instance>
<instance id="dasu.dv017">
<context>
問い合わせのメールを<head>出し</head>てから、もう一週間になる。
</context>
</instance>
<instance id="dasu.dv018">
<context>
限られた予算で最大の成果を<head>出す</head>ことが求められている。
</context>
</instance>
<instance id="dasu.dv019">
<context>
三社が見積書を<head>出し</head>、最も安い業者が選ばれた。
</context>
</instance>
<instance id="dasu.dv020">
<context>
泣いている友人に、バッグからハンカチを<head>出し</head>て渡した。
</context>
</instance>
<instance id="dasu.dv021">
<context>
旅費は会社が<head>出し</head>てくれるそうです。
</context>
</instance>
<instance id="dasu.dv022">
<context>
同人誌を年に二回<head>出す</head>のが、この会の主な活動だ。
</context>
</instance>
<instance id="dasu.dv023">
<context>
強風のため、海上には波浪警報が<head>出さ</head>れている。
</context>
</instance>
<instance id="dasu.dv024">
<context>
答案を<head>出し</head>た人から退室してかまいません。
</context>
</instance>
<instance id="dasu.dv025">
<context>
朝食にはいつも、炊きたてのご飯とみそ汁を<head>出し</head>ています。
</context>
</instance>
<instance id="dasu.dv026">
<context>
一晩考えて、自分なりの答えを<head>出し</head>た。
</context>
</instance>
<instance id="dasu.dv027">
<context>
洗濯が終わったら、衣類を早めに洗濯機から<head>出し</head>てください。
</context>
</instance>
<instance id="dasu.dv028">
<context>
速達で<head>出せ</head>ば、明日の午前中には届きますよ。
</context>
</instance>
<instance id="dasu.dv029">
<context>
家族は警察に捜索願を<head>出し</head>、行方を捜している。
</context>
</instance>
</lexelt>
<lexelt item="mamoru">
<instance id="mamoru.dv000">
<context>
厚い殻が、中の種を乾燥から<head>守っ</head>ている。
</context>
</instance>
<instance id="mamoru.dv001">
<context>
ルールを<head>守っ</head>て遊べない子は、仲間に入れてもらえないよ。
</context>
</instance>
<instance id="mamoru.dv002">
<context>
約束を<head>守ら</head>なかったのは、そっちのほうでしょう。
</context>
</instance>
<instance id="mamoru.dv003">
<context>
詐欺から財産を<head>守る</head>には、一人で判断しないことが大切だ。
</context>
</instance>
<instance id="mamoru.dv004">
<context>
島の女性たちは、昔ながらの織りの技法を今も<head>守っ</head>ている。
</context>
</instance>
<instance id="mamoru.dv005">
<context>
何があっても、家族は私が<head>守る</head>。
</context>
</instance>
<instance id="mamoru.dv006">
<context>
燃費の基準を<head>守ら</head>ないメーカーには、罰金が科される。
</context>
</instance>
<instance id="mamoru.dv007">
<context>
外野を<head>守る</head>選手には、足の速さと肩の強さが求められる。
</context>
</instance>
<instance id="mamoru.dv008">
<context>
美しい海を<head>守る</head>ために、私たちに何ができるだろうか。
</context>
</instance>
<instance id="mamoru.dv009">
<context>
レシピの分量さえ<head>守れ</head>ば、初めてでも失敗しません。
</context>
</instance>
<instance id="mamoru.dv010">
<context>
宝物庫の入り口を、二人の警備員が<head>守っ</head>ていた。
</context>
</instance>
<instance id="mamoru.dv011">
<context>
この堤防は、長年にわたり町を水害から<head>守っ</head>てきた。
</context>
</instance>
<instance id="mamoru.dv012">
<context>
相談の内容について、秘密は固く<head>守ら</head>れます。
</context>
</instance>
<instance id="mamoru.dv013">
<context>
ベテランは若手の追い上げをかわし、世界ランキング一位を<head>守っ</head>た。
</context>
</instance>
<instance id="mamoru.dv014">
<context>
企業が法令を<head>守る</head>のは当然のことだ。
</context>
</instance>
<instance id="mamoru.dv015">
<context>
消費者を<head>守る</head>仕組みが、技術の進歩に追いついていない。
</context>
</instance>
<instance id="mamoru.dv016">
<context>
わが家では、元日に若水をくむ習わしを<head>守っ</head>ている。
</context>
</instance>
<instance id="mamoru.dv017">
<context>
労働者の権利を<head>守る</head>運動は、この炭鉱から始まった。
</context>
</instance>
<instance id="mamoru.dv018">
<context>
師匠の教えを<head>守り</head>、毎朝の稽古を欠かさない。
</context>
</instance>
<instance id="mamoru.dv019">
<context>
相手が契約を<head>守ら</head>ない場合は、損害賠償を請求できる。
</context>
</instance>
<instance id="mamoru.dv020">
<context>
画面を傷から<head>守る</head>フィルムが付属しています。
</context>
</instance>
<instance id="mamoru.dv021">
<context>
国境を<head>守る</head>部隊に、増援が送られた。
</context>
</instance>
<instance id="mamoru.dv022">
<context>
利用規則を<head>守っ</head>ていただけない方は、入館をお断りします。
</context>
</instance>
<instance id="mamoru.dv023">
<context>
必ず帰るという約束を、父は<head>守っ</head>てくれた。
</context>
</instance>
<instance id="mamoru.dv024">
<context>
ハリネズミは体を丸めて、敵から身を<head>守る</head>。
</context>
</instance>
<instance id="mamoru.dv025">
<context>
文化財を<head>守り</head>、次の世代へ引き継ぐのが博物館の使命だ。
</context>
</instance>
<instance id="mamoru.dv026">
<context>
現職が接戦を制し、議席を<head>守っ</head>た。
</context>
</instance>
<instance id="mamoru.dv027">
<context>
住民の健康を<head>守る</head>ため、保健師が一軒ずつ訪ねて回った。
</context>
</instance>
<instance id="mamoru.dv028">
<context>
門限を<head>守ら</head>なかった罰として、風呂掃除を命じられた。
</context>
</instance>
<instance id="mamoru.dv029">
<context>
九回から三塁を<head>守っ</head>た新人が、難しい打球をさばいた。
</context>
</instance>
</lexelt>
<lexelt item="toru">
<instance id="toru.dv000">
<context>
夏休みはいつ<head>取る</head>予定ですか。
</context>
</instance>
<instance id="toru.dv001">
<context>
兄は三十五歳で博士号を<head>取っ</head>た。
</context>
</instance>
<instance id="toru.dv002">
<context>
トマトはへたを<head>取り</head>、四つに切ります。
</context>
</instance>
<instance id="toru.dv003">
<context>
事故のあと、会社は遺族と一度も連絡を<head>取ら</head>なかった。
</context>
</instance>
<instance id="toru.dv004">
<context>
人は誰でも年を<head>取る</head>のだから、恥じることはない。
</context>
</instance>
<instance id="toru.dv005">
<context>
帰りの飛行機は、夕方の便を<head>取り</head>ました。
</context>
</instance>
<instance id="toru.dv006">
<context>
わが校の合唱部は、県のコンクールで一位を<head>取っ</head>た。
</context>
</instance>
<instance id="toru.dv007">
<context>
講義のノートを<head>取ら</head>ない学生が増えている。
</context>
</instance>
<instance id="toru.dv008">
<context>
書店で何気なく手に<head>取っ</head>た一冊が、私の進路を決めた。
</context>
</instance>
<instance id="toru.dv009">
<context>
あの駐車場は、十分止めただけで五百円も<head>取る</head>。
</context>
</instance>
<instance id="toru.dv010">
<context>
記事を転載する場合は、著者の許可を<head>取っ</head>てください。
</context>
</instance>
<instance id="toru.dv011">
<context>
覆面を<head>取っ</head>たレスラーの素顔に、場内がどよめいた。
</context>
</instance>
<instance id="toru.dv012">
<context>
疲れを感じたら、無理をせず休息を<head>取る</head>こと。
</context>
</instance>
<instance id="toru.dv013">
<context>
担当者と連絡を<head>取り</head>、折り返しお電話いたします。
</context>
</instance>
<instance id="toru.dv014">
<context>
庭の雑草を<head>取っ</head>ていたら、腰が痛くなった。
</context>
</instance>
<instance id="toru.dv015">
<context>
英語でいい成績を<head>取っ</head>たら、新しい自転車を買ってもらえる。
</context>
</instance>
<instance id="toru.dv016">
<context>
年を<head>取っ</head>た犬には、消化のよい餌を与えましょう。
</context>
</instance>
<instance id="toru.dv017">
<context>
学校側がもっと早く適切な対応を<head>取っ</head>ていればと悔やまれる。
</context>
</instance>
<instance id="toru.dv018">
<context>
先に行って、前のほうの席を<head>取っ</head>ておくね。
</context>
</instance>
<instance id="toru.dv019">
<context>
渡航の前に、就労ビザを<head>取る</head>必要があります。
</context>
</instance>
<instance id="toru.dv020">
<context>
彼女は少し迷ってからペンを<head>取り</head>、契約書に署名した。
</context>
</instance>
<instance id="toru.dv021">
<context>
新人賞を<head>取っ</head>た翌年、その投手は肩を壊した。
</context>
</instance>
<instance id="toru.dv022">
<context>
冷蔵庫のにおいを<head>取る</head>のに、重曹が役立つ。
</context>
</instance>
<instance id="toru.dv023">
<context>
部長は体調を崩し、一か月の休暇を<head>取っ</head>ている。
</context>
</instance>
<instance id="toru.dv024">
<context>
レジ袋に料金を<head>取る</head>店が当たり前になった。
</context>
</instance>
<instance id="toru.dv025">
<context>
最近は、友達と連絡を<head>取る</head>のも面倒に感じる。
</context>
</instance>
<instance id="toru.dv026">
<context>
この町工場は、独自の加工技術で特許を<head>取っ</head>た。
</context>
</instance>
<instance id="toru.dv027">
<context>
参拝の前に、手袋と帽子を<head>取っ</head>て一礼した。
</context>
</instance>
<instance id="toru.dv028">
<context>
温泉街に宿を<head>取り</head>、二日かけて寺を巡った。
</context>
</instance>
<instance id="toru.dv029">
<context>
昼休みは交代で<head>取る</head>ことになっています。
</context>
</instance>
</lexelt>
</corpus>
